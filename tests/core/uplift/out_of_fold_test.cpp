#include "core/uplift/judging/out_of_fold.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;

TEST_CASE("intervals widen as far as the folds' models disagree") {
  CHECK(widening_for(std::vector<std::vector<double>>{{1, 2, 3}, {2, 3, 4}}) == Approx(1));
  CHECK(widening_for(std::vector<std::vector<double>>{{1, 2, 3}, {3, 2, 1}}) == Approx(std::sqrt(2)));
  CHECK(widening_for(std::vector<std::vector<double>>{{1, 2, 3}}) == Approx(1));
}

TEST_CASE("a model on selected features reads only those") {
  const ResultPointer result =
      quick_result(Simulation{.rows = 600}.table(), {{"methods", Names{"forest"}}, {"selected", Names{"x"}}});
  CHECK(result->summary()["features"] == Json{"x"});
  CHECK(result->score(Table({Column::of_numbers("x", {0.9})}), false, {}).columns.column("uplift").numbers()[0] > 1);
}

}  // namespace assay::test
