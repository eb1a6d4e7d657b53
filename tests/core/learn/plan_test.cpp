#include "core/learn/fitting/plan.h"

#include "tests/support/catch.h"

namespace assay::test {
using namespace learn;

TEST_CASE("the evenness of two classes is four times the product of their shares") {
  Target target{.loss = Loss::Logistic, .values = {0, 1, 0, 1, 0, 0, 0, 0}};
  CHECK(evenness_of(target, all_rows(4)) == Approx(1));
  CHECK(evenness_of(target, all_rows(8)) == Approx(4 * 0.25 * 0.75));
  CHECK(evenness_of(target, Rows{4, 5}) == 0);
  target.weights.assign(8, 1);
  CHECK(evenness_of(target, all_rows(4)) == 0);
}

TEST_CASE("a tree of a long table sees every row where the outcome is rare") {
  const auto share = [](std::size_t rows, double evenness) {
    return make_plan({}, Loss::Logistic, {.rows = rows, .inputs = 10, .evenness = evenness}).settings.row_share;
  };
  CHECK(share(500'000, 1) == 0.5);
  CHECK(share(2'000'000, 1) == 0.25);
  CHECK(share(2'000'000, 0.04) == 1);
  CHECK(share(4'000'000, 0.04) == 0.5);
}

}  // namespace assay::test
