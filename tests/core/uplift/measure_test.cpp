#include "core/uplift/uplift.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;
namespace {

/// The event befalls 40% of the control and 20% of the treated.
Table with_event(const std::string& name, const std::string& event, const std::string& otherwise) {
  constexpr std::size_t rows = 200;
  Names outcomes;
  for (std::size_t row = 0; row < rows; ++row) outcomes.push_back(row % 10 < 3 ? event : otherwise);
  return Table({Simulation{.rows = rows}.table().column("x"),
                column_from("t", rows, [](std::size_t row) { return row % 2; }), Column::of_texts(name, outcomes)});
}

double effect_in(const Result& result) { return effect_of(result).value; }

/// The treatment lowers the amount by 2 where x is above a half, and raises it by 1 elsewhere.
Table with_amount(const std::string& name) {
  const Table base = Simulation{.effect = [](double x) { return x > 0.5 ? -2 : 1; }}.table();
  return Table({base.column("x"), base.column("z"), base.column("t"), base.column("y").renamed(name)});
}

}  // namespace

TEST_CASE("less of a loss is wanted, however it is spelt") {
  const Names words =
      GENERATE(Names{"Churn", "Yes", "No"}, Names{"has_churned", "1", "0"}, Names{"attrition", "Left", "Stayed"},
               Names{"status", "cancelled", "active"}, Names{"churn", "Churned", "Not churned"});
  CAPTURE(words);
  const ResultPointer result = quick_result(with_event(words[0], words[1], words[2]), {{"outcome", words[0]}});
  CHECK(effect_in(*result) == Approx(0.2));
  CHECK_THAT(result->summary()["notes"].dump(), mentions(in_quotes(words[2]) + " was taken as the wanted value"));
}

TEST_CASE("what only sounds like a loss is left as it is") {
  const Names words = GENERATE(Names{"churn_prevented", "Yes", "No"}, Names{"not_churned", "1", "0"},
                               Names{"churn", "Active", "Churned"});
  CAPTURE(words);
  CHECK(effect_in(*quick_result(with_event(words[0], words[1], words[2]), {{"outcome", words[0]}})) == Approx(-0.2));
}

TEST_CASE("guessed roles and typed roles give the same answer for a loss") {
  const Table texts = with_event("churn", "1", "0");
  const Table table = texts.with(
      column_from("churn", texts.rows(), [&](std::size_t row) { return texts.column("churn").text(row) == "1"; }));
  const Json typed = quick_result(table, {{"outcome", "churn"}})->summary();
  CHECK(typed == quick_result(table, kind().guess(table, {}))->summary());
  CHECK(typed["arms"] == quick_result(table, {{"outcome", "churn"}, {"positive", "0"}})->summary()["arms"]);
}

TEST_CASE("more is wanted of a value that is named, unless less is asked for") {
  const Table table = with_event("churn", "Yes", "No");
  const ResultPointer result = quick_result(table, {{"outcome", "churn"}, {"positive", "Yes"}});
  CHECK(effect_in(*result) == Approx(-0.2));
  CHECK_THAT(every_sentence(result->findings(table, {})), mentions("More “") && mentions("is taken to be better"));
  CHECK(effect_in(*quick_result(table, {{"outcome", "churn"}, {"positive", "Yes"}, {"want", "less"}})) == Approx(0.2));
}

TEST_CASE("the name of an amount hints at which way is better") {
  const auto [name, want] = GENERATE(table<std::string, std::string>({{"HandlingCost", "less"},
                                                                      {"number_of_complaints", "less"},
                                                                      {"minutes late", "less"},
                                                                      {"no_shows", "less"},
                                                                      {"cost_savings", "more"},
                                                                      {"revenue_after_refunds", "more"},
                                                                      {"days_left", "more"},
                                                                      {"basket", "more"}}));
  CAPTURE(name);
  CHECK(quick_result(with_amount(name), {{"outcome", name}, {"validation", "none"}})->summary()["want"] == want);
}

TEST_CASE("a cost that is already negative is not turned round again") {
  const Table base = with_amount("cost");
  const Table table =
      base.with(column_from("cost", base.rows(), [&](auto row) { return base.column("cost").numbers()[row] - 50; }));
  CHECK(quick_result(table, {{"outcome", "cost"}})->summary()["want"] == "more");
}

TEST_CASE("for a cost the findings speak of the cost itself, scores are savings, and one click turns them round") {
  const Table table = with_amount("repair_cost");
  const ResultPointer result = quick_result(table, {{"outcome", "repair_cost"}});
  const Findings findings = result->findings(table, {});
  CHECK_THAT(findings.headline,
             mentions("lowers “repair_cost”") && mentions("Less “repair_cost” is taken to be better"));
  CHECK(findings.key_figures.front().estimate.value == Approx(-0.5).margin(0.15));
  CHECK(std::get<double>(section_called(findings, "Scorecard").listings[0].rows[0][2]) == Approx(2).margin(0.1));

  const Table helped({Column::of_numbers("x", {0.9}), Column::of_numbers("z", {0.5})});
  const auto uplift_by = [&](const Result& model) {
    return model.score(helped, {}, {}).columns.column("uplift").numbers()[0];
  };
  CHECK(uplift_by(*result) > 1.5);
  const Values flipped = changed(findings.actions.front().changes, {{"outcome", "repair_cost"}});
  CHECK(uplift_by(*quick_result(table, flipped)) == Approx(-uplift_by(*result)));
}

TEST_CASE("the perfect order of a cost is above the model's, and ends where it does") {
  const Table base =
      Simulation{.effect = [](double x) { return x > 0.5 ? -2 : 1; }, .propensity = [](double) { return 0.7; }}.table();
  const Table table =
      base.with(column_from("y", base.rows(), [&](auto row) { return base.column("y").numbers()[row] + 50; }));
  Settings settings = uplift_roles();
  settings.methods = {Method::Logistic};
  settings.want = Want::Less;
  const Assessment assessment = *run(table, settings).arms.front().assessment;
  CHECK(assessment.best().qini.low > 0);
  CHECK(assessment.best().qini.high < 1);
  CHECK(assessment.perfect_qini.back() == Approx(assessment.best().qini_curve.heights.back()));
}

TEST_CASE("among few buyers, only a far larger order is capped") {
  const double largest = GENERATE(400, 4'000);
  const Table table = Simulation{.rows = 300}.table().with(column_from("y", 300, [&](std::size_t row) {
    return row == 0 ? largest : row < 20 ? 5.0 * row : 0;
  }));
  CHECK(quick_result(table)->findings(table, {}).actions.size() == (largest > 1'000 ? 2 : 1));
}

TEST_CASE("one huge order is named, and does not hide the effect unless it is kept") {
  Random random(1);
  const Table base = Simulation{.rows = 4'000}.table();
  const Table table = base.with(column_from("y", base.rows(), [&](std::size_t row) {
    const bool buys = random.chance(0.15 + 0.1 * base.column("t").numbers()[row]);
    return row == 41 ? 24'000 : buys * std::exp(random.normal(4, 0.8));
  }));
  const ResultPointer result = quick_result(table);
  const Findings findings = result->findings(table, {});
  CHECK(effect_of(*result).low > 0);
  CHECK(covers(effect_of(*result), 0.1 * std::exp(4.32)));
  CHECK_THAT(findings.summary.back(), mentions("In row 42, “y” is 24,000"));
  CHECK(effect_of(*quick_result(table, findings.actions.back().changes)).low < 0);
}

}  // namespace assay::test
