#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace std::string_literals;

TEST_CASE("contributions add up to the prediction, or to a class's log-odds") {
  const Table table = simulated_customers(150);
  for (const auto& [target, settings] : every_task()) {
    const Table scores = boost(table, target, changed(settings, {{"validation", "none"s}}))
                             ->score(table, {.contributions = true}, {})
                             .columns;
    const bool classes = table.column(target).is_category();
    for (std::size_t row = 0; row < table.rows(); row += 10) {
      double sum = 0;
      for (const char* part : {"baseline", "contribution_a", "contribution_noise", "contribution_colour"}) {
        sum += scores.column(part).numbers()[row];
      }
      const std::string predicted =
          target == "tier" ? "probability_" + scores.column("prediction").text(row) : "prediction";
      CHECK((classes ? sigmoid(sum) : sum) == Approx(scores.column(predicted).numbers()[row]).epsilon(1e-9));
    }
  }
}

TEST_CASE("scoring goes by name, counts surprises and names a missing column") {
  const ResultPointer result = boost(simulated_customers(200), "amount");
  const Column colour = Column::of_texts("colour", {"blue", "red", "mauve"});
  const Column a = Column::of_numbers("a", {0.5, 0.5, blank});
  const Scores scores = result->score(Table({colour, Column::of_numbers("noise", {0, 0, 0}), a}), {}, {});
  CHECK(scores.columns.column("prediction").numbers()[0] == Approx(1).margin(0.3));
  CHECK(scores.columns.column("prediction").numbers()[1] == Approx(2).margin(0.3));
  CHECK(scores.notes.size() == 2);
  CHECK(result->inputs().size() == 3);
  CHECK_THAT(refusal_of([&] { result->score(Table({colour, a}), {}, {}); }).what(), mentions("“noise”"));
}

}  // namespace assay::test
