#include "tests/ui/window/window_fixture.h"

namespace assay::test {

TEST_CASE_METHOD(WindowFixture, "a button mends a changed unit, and the scoring goes on") {
  start_with(shop_project({"boost"}));
  const Table batch = shop_table(60);
  std::vector<double> cents;
  for (const double spend : batch.column("spend").numbers()) cents.push_back(100 * spend);
  write_csv(batch.with(Column::of_numbers("spend", cents)), scratch.path("cents.csv"));
  click(window, "Score another table…");
  click(window, "Rank the rows, and give three reasons for each");  // so that they keep their order
  click(window, "Score");
  answer_file_dialog(window, scratch.path("cents.csv"));
  click(window, "Divide “spend” by 100");
  wait_until([this] { return project().tables.size() == 3; });

  const Table scored = project().tables.back().data.table;
  const Run& run = *project().analyses[0].run;
  const Table expected = run.result->score(run.data.table.take(all_rows(batch.rows())), {}, {}).columns;
  CHECK(std::ranges::equal(scored.column("prediction").numbers(), expected.column("prediction").numbers()));
  CHECK(std::ranges::equal(scored.column("spend").numbers(), cents));
}

}  // namespace assay::test
