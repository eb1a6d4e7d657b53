#include "core/boosting/judging/distribution.h"

#include "tests/support/catch.h"

namespace assay::test {

TEST_CASE("a distribution counts each value by its weight") {
  const std::vector<double> weights{1, 4, 2, 1};
  const boosting::Distribution distribution(std::vector<double>{9, 3, 1, -5}, {.weights = weights});
  CHECK(distribution.quantile(0.125) == -5);
  CHECK(distribution.quantile(0.375) == 1);
  CHECK(distribution.quantile(0.5) == 3);
  CHECK(distribution.quantile(1) == 9);
  CHECK(distribution.histogram(0, 4, 2) == std::vector{0.375, 0.625});
}

}  // namespace assay::test
