#include "core/numeric/bootstrap.h"
#include "core/numeric/bounded_quadratic.h"
#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("a bound that the free minimum breaks is held, and the rest is solved beside it") {
  // Freely, 2a + b = 4 and a + 2b = -1 give 3 and -2.
  const std::vector<double> step = numeric::minimise_bounded_quadratic(
      std::vector{2.0, 1.0, 1.0, 2.0}, std::vector{-4.0, 1.0}, std::vector{-9.0, -1.0}, {});
  CHECK(step[0] == Approx(2.5));
  CHECK(step[1] == -1);
}

TEST_CASE("resampled means vary as the standard error says, of few units or many") {
  for (const std::size_t count : {12U, 300U}) {
    std::vector<double> values(count);
    for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<double>(i % 3);
    std::vector<double> means;
    for (std::size_t index = 0; index < 4000; ++index) {
      numeric::Resample resample(1, index);
      double sum = 0;
      for (const double value : values) sum += resample.draw() * value;
      means.push_back(sum * resample.scale() / static_cast<double>(count));
    }
    CHECK(variance(means) == Approx(variance(values) / static_cast<double>(count)).epsilon(0.08));
  }
}

}  // namespace assay::test
