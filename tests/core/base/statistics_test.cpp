#include "core/base/statistics.h"

#include "core/base/random.h"
#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("intervals match their textbook values") {
  const Estimate rate = rate_interval(10, 100);
  CHECK(rate.low == Approx(0.05523).margin(1e-5));
  CHECK(rate.high == Approx(0.17437).margin(1e-5));

  // Student's t with 4 degrees of freedom is 2.7764, and the standard error is sqrt(0.5).
  CHECK(mean_interval(std::vector<double>{1, 2, 3, 4, 5}).high == Approx(3 + 2.776445 * std::sqrt(0.5)));
  CHECK(chi_squared_tail(3.841459, 1) == Approx(0.05));
  CHECK(z_95_among(1) == Approx(z_95));
  CHECK(z_95_among(5) == Approx(2.575829));
  CHECK(quantile_of_sorted(std::vector<double>{1, 2, 4}, 0.75) == 3);
}

TEST_CASE("random normals have the mean and variance asked for") {
  Random random(1);
  std::vector<double> draws(20'000);
  for (double& draw : draws) draw = random.normal(3, 2);
  CHECK(mean(draws) == Approx(3).margin(0.05));
  CHECK(variance(draws) == Approx(4).margin(0.15));
}

}  // namespace assay::test
