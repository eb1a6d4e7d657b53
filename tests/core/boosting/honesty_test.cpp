#include "core/base/parallel.h"
#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"

namespace assay::test {

using namespace std::string_literals;

namespace {

Table table_of_noise(std::size_t rows, std::size_t columns, std::uint64_t seed = 1) {
  Random random(seed);
  std::vector<Column> made;
  std::vector<double> cells(rows);
  for (std::size_t column = 0; column < columns; ++column) {
    for (double& cell : cells) cell = random.normal();
    made.push_back(Column::of_numbers(fmt::format("x{}", column), cells));
  }
  for (double& cell : cells) cell = random.chance(0.5) ? 1 : 0;
  made.push_back(Column::of_numbers("y", cells));
  return Table(made);
}

}  // namespace

TEST_CASE("noise is seldom taken for skill, even after tuning") {
  constexpr int tables = 100;
  std::vector<double> aucs;
  int claims = 0;
  for (int seed = 0; seed < tables; ++seed) {
    const Json summary =
        boost(table_of_noise(100, 8, seed), "y", {{"tune", 3.0}, {"learners", Names{"tree"}}})->summary();
    aucs.push_back(summary["metrics"]["auc"]);
    claims += summary["beats_guessing"] ? 1 : 0;
  }
  CHECK(mean(aucs) == Approx(0.5).margin(0.02));
  CHECK(claims <= 5);
}

TEST_CASE("under cross-validation, the interval usually holds the model's error on new rows") {
  constexpr Row tables = 100;
  constexpr Row table_rows = 60;
  const Table all = simulated_customers(std::size_t{tables} * table_rows);
  const std::span<const double> amounts = all.column("amount").numbers();
  int held = 0;
  for (Row first = 0; first < all.rows(); first += table_rows) {
    Rows rows = all_rows(table_rows);
    for (Row& row : rows) row += first;
    const ResultPointer result = boost(all.take(rows), "amount", {{"learners", Names{"tree"}}, {"explain", "none"s}});
    const Table scores = result->score(all, false, {}).columns;
    const std::span<const double> predicted = scores.column("prediction").numbers();
    std::vector<double> squares;
    for (Row row = 0; row < all.rows(); ++row) {
      if (row / table_rows != first / table_rows) squares.push_back(std::pow(amounts[row] - predicted[row], 2));
    }
    const double error = std::sqrt(mean(squares));
    const Json metrics = result->summary()["metrics"];
    held += metrics["rmse_low"] <= error && error <= metrics["rmse_high"] ? 1 : 0;
  }
  CHECK(held >= 90);
}

TEST_CASE("a rate is as uncertain as its rows make it, and twice that variance under cross-validation") {
  const Table table = simulated_customers(200);
  for (const auto& [validation, rows_worth_one] : {std::pair{"holdout"s, 1.0}, {"folds"s, 2.0}}) {
    const Findings findings = boost(table, "bought", {{"validation", validation}})->findings(table, {});
    const Section& section = *std::ranges::find(findings.sections, "Threshold", &Section::title);
    const std::vector<float>& counts = std::get<HeatMap>(section.figures[1].plot).values;
    const Estimate recall = rate_interval(counts[0] / rows_worth_one, (counts[0] + counts[1]) / rows_worth_one);
    CHECK(section.key_figures[1].estimate.low == Approx(recall.low));
  }
}

TEST_CASE("a row's own target has no part in its out-of-sample prediction") {
  const Table table = simulated_customers(120);

  const auto prediction = [](const Table& rows) {
    return boost(rows, "amount", {{"tune", 2.0}})->exported("scores", rows, {}, {}).column("prediction").numbers()[7];
  };
  CHECK(prediction(table) == prediction(with_cell(table, "amount", 7, 1000)));
}

TEST_CASE("a customer's repeated rows cannot be memorised") {
  const Table people = table_of_noise(80, 4);
  Rows visits;
  std::vector<double> ids;
  for (Row visit = 0; visit < 400; ++visit) ids.push_back(visits.emplace_back(visit % 80));
  const Table table = people.take(visits);
  CHECK(boost(table, "y")->summary()["metrics"]["auc"] > 0.8);
  CHECK(boost(table.with(Column::of_numbers("customer_id", ids)), "y")->summary()["metrics"]["auc_low"] < 0.5);
}

TEST_CASE("features selected on the same rows do not flatter the score") {
  const Table table = table_of_noise(60, 300);
  const std::span<const double> y = table.column("y").numbers();
  std::multimap<double, std::string> by_likeness;
  for (const Column& column : std::span(table.columns()).first(300)) {
    double sum = 0;
    for (std::size_t row = 0; row < y.size(); ++row) sum += column.numbers()[row] * (y[row] - mean(y));
    by_likeness.emplace(-std::abs(sum), column.name());
  }
  Names selected;
  for (auto entry = by_likeness.begin(); selected.size() < 10; ++entry) selected.push_back(entry->second);
  const Values taken{{"selected", selected}, {"learners", Names{"linear"}}};
  CHECK(boost(table, "y", taken)->summary()["metrics"]["auc"] > 0.8);
  const Json honest =
      boost(table, "y", changed(taken, {{"selected-for", "y"s}, {"selected-by", "mrmr"s}, {"selected-limit", 10.0}}))
          ->summary();
  CHECK(honest["metrics"]["auc_low"] < 0.5);
  CHECK(honest["features"].size() == 10);
}

TEST_CASE("by time, only the latest rows are tested, and the export marks the rest") {
  std::vector<double> days(100);
  for (std::size_t row = 0; row < days.size(); ++row) days[row] = 86'400.0 * static_cast<double>(100 - row);
  const Table table = with_cell(simulated_customers(100), "amount", 50, blank).with(Column::of_times("day", days));
  const std::vector<Action> offered = boost(table, "amount")->findings(table, {}).sections[0].actions;
  const auto by_time = std::ranges::find(offered, "Test by time", &Action::label);
  REQUIRE(by_time != offered.end());
  const Table scores = boost(table, "amount", by_time->changes)->exported("scores", table, {}, {});
  for (std::size_t row = 0; row < days.size(); ++row) {
    const std::string untested = row == 50 ? "for a row set aside" : "in sample";
    CHECK(scores.column("prediction_is").text(row) == (row < 20 ? "out of sample" : untested));
    CHECK_FALSE(scores.column("prediction").is_blank_at(row));
  }
}

TEST_CASE("by time, the luck of each day is not learned by heart") {
  Random random(1);
  std::vector<double> days;
  std::vector<double> sales;
  for (int day = 0; day < 100; ++day) {
    const double luck = random.normal();
    for (int row = 0; row < 10; ++row) {
      days.push_back(day);
      sales.push_back(luck + random.normal(0, 0.3));
    }
  }
  const Table table({Column::of_numbers("day", days), Column::of_numbers("sales", sales)});
  const auto spread_of_predictions = [&](const Values& testing) {
    const ResultPointer result = boost(table, "sales", changed(testing, {{"learners", Names{"tree"}}}));
    return variance(result->score(table, false, {}).columns.column("prediction").numbers());
  };
  CHECK(spread_of_predictions({{"time", "day"s}}) < 0.2 * variance(sales));
  CHECK(spread_of_predictions({{"validation", "holdout"s}}) > 0.5 * variance(sales));
}

TEST_CASE("compared variants share their rows, and a real gap is called real") {
  const Table table = simulated_customers(200);
  const ResultPointer result = boost(table, "amount", {{"compare", true}});
  const Json board = result->summary()["leaderboard"];
  REQUIRE(board.size() == 5);
  CHECK(board[4]["variant"] == "No skill");
  CHECK(board[4]["behind_low"] > 0);
  CHECK(board[4]["behind"] ==
        Approx(board[4]["metrics"]["rmse"].get<double>() - board[0]["metrics"]["rmse"].get<double>()));
  CHECK_THAT(result->findings(table, {}).summary.back(), mentions("is real"));
  CHECK(result->summary()["metrics"] == boost(table, "amount")->summary()["metrics"]);
}

TEST_CASE("on noise, no gap between variants is called real") {
  const Table noise = table_of_noise(200, 5);
  const Findings of_noise = boost(noise, "y", {{"compare", true}})->findings(noise, {});
  CHECK_THAT(of_noise.headline, mentions("not clearly better than guessing"));
  CHECK_THAT(of_noise.summary.back(), !mentions("is real"));
}

TEST_CASE("the result does not depend on the number of threads") {
  const Table table = simulated_customers(150);
  const Json shared = boost(table, "tier")->stored();
  limit_threads(1);
  const Json alone = boost(table, "tier")->stored();
  limit_threads(0);
  CHECK((Json::to_cbor(shared) == Json::to_cbor(alone)));
}

}  // namespace assay::test
