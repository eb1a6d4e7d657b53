#include "core/base/currency.h"
#include "core/base/parallel.h"
#include "core/evaluate/metrics.h"
#include "tests/core/boosting/fixtures.h"
#include "tests/support/catch.h"
#include "tests/support/shapes.h"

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
    const Table scores = result->score(all, {}, {}).columns;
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

TEST_CASE("a rate is as uncertain as its rows make it, and as much more as the other figures are") {
  const Table table = simulated_customers(200);
  const ResultPointer result = boost(table, "bought");
  const double rows_worth_one = std::pow(result->stored()["evaluation"]["standard_error_inflation"].get<double>(), 2);
  const Findings findings = result->findings(table, {});
  const std::vector<float>& counts = std::get<HeatMap>(figure_in(findings, "flags").plot).values;
  const Estimate recall = rate_interval(counts[0] / rows_worth_one, (counts[0] + counts[1]) / rows_worth_one);
  CHECK(findings.key_figures[0].estimate.low == Approx(recall.low));
  const Json metrics = result->summary()["metrics"];
  CHECK((metrics["average_precision_low"] < metrics["average_precision"] &&
         metrics["average_precision"] < metrics["average_precision_high"]));
}

TEST_CASE("a row's own target has no part in its out-of-sample prediction") {
  const Table table = simulated_customers(120);

  const auto prediction = [](const Table& rows) {
    return boost(rows, "amount", {{"tune", 2.0}})->exported("scores", rows, {}, {}).column("prediction").numbers()[7];
  };
  CHECK(prediction(table) == prediction(with_cell(table, "amount", 7, 9)));
}

TEST_CASE("repeated rows cannot be memorised, unless the user says that they are unrelated") {
  const Table table = repeated(table_of_noise(80, 4), 5);
  const ResultPointer result = boost(table, "y");
  CHECK(result->summary()["metrics"]["auc_low"] < 0.5);
  const Premise premise = result->findings(table, {}).study.at(0);
  CHECK(premise.text == "320 rows are copies of others, and are kept with their original.");
  CHECK(boost(table, "y", premise.corrections.at(0).changes)->summary()["metrics"]["auc"] > 0.8);
}

TEST_CASE("where rows come again, the fit goes on for them, but not on noise") {
  const auto rounds = [](const Table& table) {
    return boost(table, "y", {{"rounds", 400.0}, {"learners", Names{"tree"}}, {"learning-rate", 0.05}})
        ->summary()["rounds"]
        .get<int>();
  };
  const Table once = independent_rows(400, 1, [](const auto& x, Random& random) { return x[0] + random.normal(); });
  CHECK(rounds(repeated(once, 2)) > 1.5 * rounds(once));
  CHECK(rounds(repeated(independent_rows(400, 1, [](const auto&, Random& random) { return random.normal(); }), 2)) <
        20);
}

TEST_CASE("the claim holds on new people, with an id or without") {
  const Table strangers = panel_rows({.people = 3000, .visits = 1}, 2);
  for (const char* key : {"badge", ""}) {
    const ResultPointer result = boost(shuffled(panel_rows({.key = key}, 1)), "y");
    const Table scores = result->score(strangers, {}, {}).columns;
    const double reached = evaluate::auc(strangers.column("y").numbers(), scores.column("prediction").numbers()).value;
    const Json metrics = result->summary()["metrics"];
    CHECK((metrics["auc_low"] < reached && reached < metrics["auc_high"]));
    CHECK(metrics["auc_high"] < 0.85);
  }
}

TEST_CASE("where the pattern changes, the headline is of later rows, and one click tests at random") {
  const Table table = dated_rows(0, 200, 15, 3, 1, 1);
  const Values trees{{"learners", Names{"tree"}}, {"rounds", 100.0}};
  const ResultPointer result = boost(table, "y", trees);
  const Findings findings = result->findings(table, {});
  CHECK_THAT(findings.headline, mentions("On later rows"));
  const ResultPointer at_random = boost(table, "y", changed(trees, findings.study.at(1).corrections.at(0).changes));
  CHECK(result->summary()["metrics"]["auc_high"] < at_random->summary()["metrics"]["auc"]);
  CHECK_THAT(at_random->findings(table, {}).study.at(1).text, mentions("as you asked"));
}

TEST_CASE("one absurd target is named and set aside, and can be taken back") {
  const Table table = with_cell(simulated_customers(300), "amount", 41, -88'888);
  const ResultPointer result = boost(table, "amount");
  CHECK(result->summary()["metrics"]["rmse"] < 0.65);
  const Premise premise = result->findings(table, {}).study.at(1);
  CHECK_THAT(premise.text, mentions("In row 42, “amount” is −88,888"));
  CHECK(boost(table, "amount", premise.corrections.at(0).changes)->summary()["rows"] == 300);
}

TEST_CASE("a feature that nearly fixes the target stays, and is named in the headline") {
  const Table table =
      independent_rows(400, 1, [](const auto& x, Random& random) { return x[3] + random.normal(0, 0.05); });
  const Findings findings = boost(table, "y")->findings(table, {});
  CHECK_THAT(findings.headline, mentions("nearly perfect, and rests on “d”"));
  CHECK(boost(table, "y", findings.actions.at(0).changes)->summary()["beats_guessing"] == false);
  CHECK(boost(simulated_customers(200), "amount")->findings(simulated_customers(200), {}).actions.empty());
}

TEST_CASE("an amount that is never negative is not predicted so, and its contributions still add up") {
  const Table table = independent_rows(
      500, 1, [](const auto& x, Random& random) { return std::max(0.0, 1 + x[0] + random.normal(0, 0.2)); });
  const Table far = table.with(Column::of_numbers("a", std::vector<double>(500, -4)));
  const Table scores =
      boost(table, "y", {{"learners", Names{"linear"}}})->score(far, {.contributions = true}, {}).columns;
  double sum = 0;
  for (const Column& column : scores.columns())
    sum += column.name().starts_with("prediction") ? 0 : column.numbers()[0];
  CHECK(std::ranges::max(scores.column("prediction").numbers()) == 0);
  CHECK(sum == Approx(0).margin(1e-9));
}

TEST_CASE("a mostly-zero amount gets the Tweedie loss, keeps its total, and is compared with the median") {
  const Table table = independent_rows(3000, 1, [](const auto& x, Random& random) {
    return random.chance(sigmoid(x[0] - 2)) * std::exp(random.normal(3 + x[1] / 2, 0.5));
  });
  const ResultPointer result = boost(table, "y", {{"rounds", 100.0}});
  const Json summary = result->summary();
  const double mean_amount = mean(table.column("y").numbers());
  CHECK(summary["loss"] == "tweedie");
  CHECK(summary["baseline_metrics"]["mae"] == Approx(mean_amount));
  CHECK(mean(result->score(table, {}, {}).columns.column("prediction").numbers()) == Approx(mean_amount).epsilon(0.05));
  CHECK_THAT(result->findings(table, {}).headline, mentions("of all “y” in the tenth of rows"));
}

TEST_CASE("quantiles converge where most rows are zero") {
  const Table table = independent_rows(2000, 1, [](const auto& x, Random& random) {
    return random.chance(x[0] > 1 ? 0.8 : 0.03) * random.uniform(400, 800);
  });
  const Table open = table.with(Column::of_numbers("a", std::vector<double>(2000, 1.6)));
  // A fifth are zero there, so the quantile q is the (q - 0.2) / 0.8 quantile of the uniform amounts.
  for (const auto& [quantile, truth] : {std::pair{0.5, 550.0}, {0.8, 700.0}}) {
    const ResultPointer result =
        run_analysis(boosting::kind(), table,
                     {{"target", "y"s}, {"loss", "quantile"s}, {"quantile", quantile}, {"learners", Names{"tree"}}});
    CHECK(mean(result->score(open, {}, {}).columns.column("prediction").numbers()) == Approx(truth).epsilon(0.1));
  }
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

TEST_CASE("every exported score is out of sample, however the model was tested") {
  const Rows rows = all_rows(200);
  const Table table = with_cell(simulated_customers(200), "amount", 50, blank)
                          .with(Column::of_times("day", {rows.begin(), rows.end()}));
  for (const char* validation : {"holdout", "time", "none"}) {
    const auto exported = [&](const Table& own) {
      const ResultPointer result = boost(own, "amount", {{"validation", validation}, {"learners", Names{"tree"}}});
      return boosting::kind().load(result->stored(), own)->exported("scores", own, {}, {});
    };
    const Table scores = exported(table);
    for (const Row row : rows) {
      CHECK(scores.column("prediction_is").text(row) == (row == 50 ? "for a row set aside" : "out of sample"));
    }
    for (const Row row : {3U, 4U, 190U}) {
      CHECK(exported(with_cell(table, "amount", row, 6)).column("prediction").numbers()[row] ==
            scores.column("prediction").numbers()[row]);
    }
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
    return variance(result->score(table, {}, {}).columns.column("prediction").numbers());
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

TEST_CASE("the gain's axis follows a change of currency") {
  const Table table = simulated_customers(200);
  const ResultPointer result = boost(table, "bought");
  const auto title_in = [&](const std::string& symbol) {
    const std::string before = currency();
    set_currency(symbol);
    const Findings findings = result->findings(table, {{"cost", 1.0}, {"gain", 5.0}});
    set_currency(before);
    return std::get<XyPlot>(figure_in(findings, "profit").plot).y.title;
  };
  CHECK(title_in("") == "Expected gain");
  CHECK(title_in("€") == "Expected gain (€)");
}

TEST_CASE("a feature that leads by far is asked about, and one of two equals is not") {
  const Table table =
      independent_rows(400, 1, [](const auto& x, Random& random) { return 3 * x[3] + random.normal(); });
  const Premise premise = boost(table, "y")->findings(table, {}).study.back();
  CHECK_THAT(premise.text, mentions("“d” counts for far more"));
  CHECK(boost(table, "y", premise.corrections.at(0).changes)->summary()["beats_guessing"] == false);
  const Table even =
      independent_rows(400, 1, [](const auto& x, Random& random) { return 3 * (x[2] + x[3]) + random.normal(); });
  CHECK_THAT(boost(even, "y")->findings(even, {}).study.back().text, !mentions("far more"));
}

}  // namespace assay::test
