#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace std::string_literals;

TEST_CASE("Contributions add up to the prediction, or to a class's log-odds") {
  const Table table = simulated_customers(150);
  for (const auto& [target, settings] : every_task()) {
    const Table scores =
        boost(table, target, changed(settings, {{"validation", "none"s}}))->score(table, true, {}).columns;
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

TEST_CASE("Scoring goes by name, counts surprises and names a missing column") {
  const ResultPointer result = boost(simulated_customers(200), "amount");
  const Column colour = Column::of_texts("colour", {"blue", "red", "mauve"});
  const Column a = Column::of_numbers("a", {0.5, 0.5, blank});
  const Scores scores = result->score(Table({colour, Column::of_numbers("noise", {0, 0, 0}), a}), false, {});
  CHECK(scores.columns.column("prediction").numbers()[0] == Approx(1).margin(0.3));
  CHECK(scores.columns.column("prediction").numbers()[1] == Approx(2).margin(0.3));
  CHECK(scores.notes.size() == 2);
  CHECK(result->inputs().size() == 3);
  CHECK_THAT(refusal_of([&] { result->score(Table({colour, a}), false, {}); }).what(), mentions("“noise”"));
}

TEST_CASE("Without testing, exactly the rounds asked for are fitted and nothing is claimed") {
  const Json summary =
      boost(simulated_customers(100), "bought", {{"validation", "none"s}, {"explain", "none"s}})->summary();
  CHECK(summary["rounds"] == 25);
  CHECK(summary["metrics"].empty());
  CHECK(summary["importance"].empty());
}

TEST_CASE("Weights, quantiles and constraints reach the model") {
  const Table table = simulated_customers(300);
  const auto predictions = [&](const Table& rows, const Values& settings) {
    const Table scores =
        boost(rows, "amount", changed(settings, {{"validation", "none"s}}))->score(rows, false, {}).columns;
    return std::vector(scores.column("prediction").numbers().begin(), scores.column("prediction").numbers().end());
  };
  const double usual = mean(predictions(table, {}));
  CHECK(mean(predictions(table, {{"loss", "quantile"s}, {"quantile", 0.9}, {"rounds", 60.0}})) > usual + 0.3);

  std::vector<double> weights;
  for (const double amount : table.column("amount").numbers()) weights.push_back(std::exp(2 * amount));
  CHECK(mean(predictions(table.with(Column::of_numbers("w", weights)), {{"weight", "w"s}})) > usual + 0.2);

  const Table probe({Column::of_numbers("a", {-0.9, 0.9}), Column::of_numbers("noise", {0, 0}),
                     Column::of_texts("colour", {"red", "red"})});
  const Table scores = boost(table, "amount", {{"decreasing", Names{"a"}}})->score(probe, false, {}).columns;
  CHECK(scores.column("prediction").numbers()[1] <= scores.column("prediction").numbers()[0]);
}

TEST_CASE("Settings that cannot apply are refused, and the setting at fault is named") {
  const Table table = simulated_customers(40);
  const auto blamed = [&](const std::string& target, const Values& settings) {
    return refusal_of([&] { boost(table, target, settings); }).setting();
  };
  CHECK(blamed("amount", {{"loss", "poisson"s}}) == "loss");
  CHECK(blamed("count", {{"weight", "count"s}}) == "weight");
  CHECK(blamed("bought", {{"fold-by", "bought"s}}) == "fold-by");
  CHECK(blamed("amount", {{"weight", "noise"s}}) == "weight");
  CHECK(blamed("amount", {{"increasing", Names{"colour"}}}) == "increasing");
  CHECK(blamed("tier", {{"decreasing", Names{"a"}}}) == "decreasing");
  CHECK(blamed("amount", {{"validation", "time"s}}) == "time");
  CHECK(blamed("amount", {{"validation", "none"s}, {"compare", true}}) == "validation");
  CHECK(blamed("grade", {{"task", "ranking"s}}) == "group");
  CHECK(blamed("grade", {{"group", "a"s}}) == "group");
  CHECK(blamed("grade", {{"group", "list"s}, {"fold-by", "colour"s}}) == "fold-by");
}

TEST_CASE("Roles are guessed, and the user's choices stay") {
  const Table table = simulated_customers(40);
  const Values guessed = boosting::kind().guess(table, {{"target", "bought"s}});
  CHECK(guessed == Values{{"target", "bought"s}, {"task", "binary"s}, {"positive", "Yes"s}});
  const Table searches(
      {table.column("list").renamed("qid"), table.column("grade").renamed("relevance"), table.column("a")});
  CHECK(boosting::kind().guess(searches, {}) ==
        Values{{"target", "relevance"s}, {"task", "ranking"s}, {"group", "qid"s}});
}

}  // namespace assay::test
