#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace std::string_literals;

namespace {

double mean_amount(const Table& table, const Values& settings) {
  const Scores scores = boost(table, "amount", changed(settings, {{"validation", "none"s}}))->score(table, {}, {});
  return mean(scores.columns.column("prediction").numbers());
}

}  // namespace

TEST_CASE("without testing, exactly the rounds asked for are fitted and nothing is claimed") {
  const Json summary =
      boost(simulated_customers(100), "bought", {{"validation", "none"s}, {"explain", "none"s}})->summary();
  CHECK(summary["rounds"] == 25);
  CHECK(summary["metrics"].empty());
  CHECK(summary["importance"].empty());
}

TEST_CASE("a high quantile raises the predictions") {
  const Table table = simulated_customers(300);
  CHECK(mean_amount(table, {{"loss", "quantile"s}, {"quantile", 0.9}, {"rounds", 60.0}}) >
        mean_amount(table, {}) + 0.3);
}

TEST_CASE("weight on the large amounts raises the predictions") {
  const Table table = simulated_customers(300);
  std::vector<double> weights;
  for (const double amount : table.column("amount").numbers()) weights.push_back(std::exp(2 * amount));
  CHECK(mean_amount(table.with(Column::of_numbers("w", weights)), {{"weight", "w"s}}) > mean_amount(table, {}) + 0.2);
}

TEST_CASE("a constraint holds against the data") {
  const Table probe({Column::of_numbers("a", {-0.9, 0.9}), Column::of_numbers("noise", {0, 0}),
                     Column::of_texts("colour", {"red", "red"})});
  const Table scores =
      boost(simulated_customers(300), "amount", {{"decreasing", Names{"a"}}})->score(probe, {}, {}).columns;
  CHECK(scores.column("prediction").numbers()[1] <= scores.column("prediction").numbers()[0]);
}

TEST_CASE("settings that cannot apply are refused, and the setting at fault is named") {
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

TEST_CASE("tuning varies only what the user left unset") {
  const Json trials = boost(simulated_customers(200), "amount", {{"tune", 4.0}})->summary()["trials"];
  REQUIRE(trials.size() == 4);
  CHECK(trials[3]["learning_rate"] == 0.2);
  CHECK(trials[3]["l2"] != trials[0]["l2"]);
}

TEST_CASE("tuning without testing still ends in exactly the rounds asked for") {
  const Json summary = boost(simulated_customers(100), "amount", {{"validation", "none"s}, {"tune", 2.0}})->summary();
  CHECK(summary["trials"].size() == 2);
  CHECK(summary["rounds"] == 25);
}

}  // namespace assay::test
