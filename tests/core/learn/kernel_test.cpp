#include "core/learn/kernel.h"

#include "core/numeric/matrix_root.h"
#include "tests/core/learn/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {
using namespace learn;

TEST_CASE("distances between slanted axes follow the law of cosines") {
  const Kernel kernel{
      .axes = {{.places = {1, 4}}, {.places = {2, 0}}, {.category = true, .stretch = 2, .places = {7, 9}}},
      .cosines = {0, 0.5, 0, 0.5, 0, 0, 0, 0, 0}};
  std::vector<float> distances(2);
  KernelMetric(kernel).measure(std::vector<float>{3, 5, 9}, distances);
  CHECK(distances == std::vector<float>{4 + 9 + 6 + 4, 1 + 25 - 5});
}

TEST_CASE("the root of a symmetric matrix squares to it") {
  CHECK_THAT(numeric::symmetric_root(std::vector<double>{5, 4, 4, 5}, 2),
             Catch::Approx(std::vector<double>{2, 1, 1, 2}));
}

TEST_CASE("a kernel slants its axes towards the direction in which the target changes") {
  const Table table = uniform_table(1'000, 6);
  const Target target = target_of(table, Loss::Squared, [](double a, double b, Random& random) {
    return random.normal(std::sin(4 * (a - b)), 0.2);
  });
  const Model model = model_of(table, target, {.learners = {BaseLearner::Svr}});
  const Kernel& kernel = model.ensemble.kernels.at(0);
  REQUIRE(kernel.axes[0].input + kernel.axes[1].input == 1);
  CHECK(kernel.cosines.at(1) < -0.5);
  CHECK(kernel.axes.back().stretch < kernel.axes[0].stretch / 2);
}

}  // namespace assay::test
