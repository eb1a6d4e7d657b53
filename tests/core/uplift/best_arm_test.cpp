#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;

TEST_CASE("each person gets the treatment that pays best") {
  const Table people({Column::of_numbers("z", {0.5, 0.5}), Column::of_numbers("x", {0.2, 0.8})});
  const Table scores = two_treatment_result().score(people, false, {}).columns;
  CHECK(scores.names() == Names{"uplift_call", "uplift_letter", "best_arm"});
  CHECK(scores.column("best_arm").text(0) == "letter");
  CHECK(scores.column("best_arm").text(1) == "call");

  const auto best_plan = [](const Values& view) {
    return section_called(two_treatment_result().findings(two_treatments(), view), "Best arm")
        .listings.front()
        .rows.front();
  };
  CHECK(covers(std::get<Estimate>(best_plan({})[2]), 2 * 2'400));
  CHECK(std::get<double>(best_plan({{"cost", 1.0}, {"arm-costs", Grid{{"call", {5}}}}})[1]) ==
        Approx(1'200).margin(100));
}

}  // namespace assay::test
