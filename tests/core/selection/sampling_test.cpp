#include "core/selection/input/thinning.h"
#include "tests/core/selection/fixtures.h"

namespace assay::test {

using namespace selection;

TEST_CASE("a large table is searched on a sample, and the notes say so") {
  const Json summary = run_analysis(kind(), planted_table(1000, 0), changed(on_y, {{"sample-rows", 200.0}}))->summary();
  CHECK(summary["rows"] == 200);
  CHECK_THAT(summary["notes"].back().get<std::string>(), mentions("200 of the 1,000 rows"));
}

TEST_CASE("thinning keeps the rare class, and its predictions go back to the true shares") {
  evaluate::Target target{.task = evaluate::Task::Binary, .classes = {"no", "yes"}, .values = Numbers(80'100)};
  std::fill_n(target.values.begin(), 100, 1);
  const Rows rows = all_rows(target.values.size());
  const Thinning thinning(target, rows, 1);
  const Rows kept = thinning.thinned(rows);
  CHECK(kept[99] == 99);
  CHECK(static_cast<double>(kept.size()) == Approx(20'100).margin(400));
  Numbers chances = {0.5, 100.0 / 20'100};
  thinning.restore(chances);
  CHECK(chances[0] == Approx(0.2));
  CHECK(chances[1] == Approx(100.0 / 80'100));

  target.task = evaluate::Task::Multiclass;
  target.classes.emplace_back("maybe");
  chances = {0.5, 0.25, 0.25};
  thinning.restore(chances);
  CHECK(chances[0] == Approx(0.8));
  CHECK(chances[2] == Approx(0.1));
}

}  // namespace assay::test
