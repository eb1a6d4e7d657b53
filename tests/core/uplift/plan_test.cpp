#include "core/uplift/decisions/plan.h"

#include <map>
#include <numeric>

#include "core/analysis/shareable_model.h"
#include "core/uplift/decisions/action_list.h"
#include "core/uplift/uplift.h"
#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;
namespace {

/// Of 1,000 people, the top 40% each gain 0.1 and the others nothing, and it is known almost exactly.
Outcome certain_outcome() {
  Curve curve{.standard_errors = std::vector<double>(curve_points)};
  for (int percent = 0; percent <= 100; ++percent) curve.heights.push_back(0.1 * std::min(percent, 40) / 100);
  Outcome outcome{.control = "none", .table_rows = 1'000};
  outcome.arms = {
      {.name = "call",
       .effect = {0.04, 0.039, 0.041},
       .assessment = Assessment{.rows = 10'000, .rankings = {{.uplift_curve = curve}}, .targeting_helps = true}}};
  outcome.scorecard = {outcome_as_metric(outcome)};
  return outcome;
}

Plan plan_for(const Outcome& outcome, const View& view) { return Planner(outcome, view).plan(); }

std::map<std::string, int> actions_in(const Table& table) {
  std::map<std::string, int> given;
  for (std::size_t row = 0; row < table.rows(); ++row) ++given[table.column("action").text(row)];
  return given;
}

Table decided(const Result& result, const Table& people, const Values& view) {
  return result.decide(result.score(people, {}, {}).columns, view).columns;
}

}  // namespace

TEST_CASE("the plan follows the cost, the value, the budget and the evidence") {
  Outcome outcome = certain_outcome();
  const Plan plan = plan_for(outcome, {.cost = 2, .value = 50});
  CHECK(plan.people == 400);
  CHECK(plan.extra.value == Approx(40));
  CHECK(plan.profit.value == Approx(2'000 - 800));
  CHECK(plan_for(outcome, {.cost = 2, .value = 50, .budget = 11}).people == 5);
  CHECK(plan_for(outcome, {.cost = 2, .value = 50, .budget = 11, .cut_off = 90}).people == 5);
  CHECK(plan_for(outcome, {.cost = 6, .value = 50}).people == 0);
  CHECK(plan_for(outcome, {.cost = 6, .value = 0}).people == 0);
  outcome.arms[0].assessment->targeting_helps = false;
  CHECK(plan_for(outcome, {.cost = 1, .value = 50}).people == 1'000);
  CHECK(plan_for(outcome, {.cost = 3, .value = 50}).people == 0);
}

TEST_CASE("a missing cost or value is not invented") {
  const Outcome outcome = certain_outcome();
  for (const View& view : {View(), View{.cost = 6}, View{.value = 50}}) {
    CHECK(plan_for(outcome, view).people == 1'000);
    CHECK(is_blank(plan_for(outcome, view).profit.value));
  }
  const Table table = Simulation{.effect = [](double) { return 2; }}.table();
  const ResultPointer result = quick_result(table);
  CHECK_THAT(result->findings(table, {{"cost", 10.0}}).headline,
             mentions("raises “y”") && mentions("It pays if one unit of “y” is worth more than"));
  CHECK(result->decision_summary(table, {{"value", 10.0}})["plan"]["break_even_cost"].get<double>() ==
        Approx(20).margin(1));
}

TEST_CASE("where the evidence cannot decide, the headline says so") {
  const Table table = Simulation{.effect = [](double) { return 1; }}.table();
  const ResultPointer result = quick_result(table);
  const double effect = result->findings(table, {}).key_figures.front().estimate.value;
  for (const double cost : {effect - 0.01, effect + 0.01})
    CHECK_THAT(result->findings(table, {{"cost", cost}, {"value", 1.0}}).headline, mentions("cannot decide"));
  CHECK_THAT(result->findings(table, {{"cost", 2.0}, {"value", 1.0}}).headline, mentions("Treat no one"));
}

TEST_CASE("a free treatment is kept only from those whom it clearly harms") {
  const auto share_treated = [](double (*effect)(double)) {
    const Table table = Simulation{.effect = effect}.table();
    return quick_result(table)->decision_summary(table, {})["plan"]["people"].get<double>() / 2'000;
  };
  CHECK(share_treated([](double x) { return x > 0.7 ? 2 : 0.2; }) == 1);
  CHECK(share_treated([](double x) { return -0.1 - 2 * x; }) == 0);
  CHECK(share_treated([](double x) { return 4 * x - 1; }) == Approx(0.75).margin(0.06));
}

TEST_CASE("the profit at the peak of a curve is not flattered by being chosen") {
  constexpr int trials = 150;
  constexpr double cost = 0.15;
  const auto true_lead = [](double share) { return 0.15 * share * (1 - share); };
  double naive_excess = 0;
  double excess = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const ScoredSample scored(1'500, trial, 0.3);
    const Assessment assessment = assess_candidates(scored.sample, {{.scores = scored.scores}});
    const Peak peak = peak_of(assessment, 0.15 - cost, 100);
    const double error = lead_at(assessment, peak.percent).value - true_lead(peak.percent / 100);
    naive_excess += error / trials;
    excess += (error - peak.luck) / trials;
  }
  CHECK(naive_excess > 0.005);
  CHECK(std::abs(excess) < naive_excess / 2);
}

TEST_CASE("a budget goes where it gains most") {
  // For each unit spent, the first gains 0.5 by the cheap arm and 0.2 more by the dear; the second 0.3, the last 0.4.
  const Effects effects = {{0.5, 0.3, 0.05, 0}, {0.9, 0.2, 0.1, 1.2}};
  const auto within = [&](double budget) {
    const Priority priority =
        prioritise(effects, {.costs = {1, 3}, .has_costs = true, .value = 10, .budget = budget}, std::nullopt);
    return std::pair(priority.order.places.front(), int{priority.arms[0]});
  };
  CHECK(within(7) == std::pair(3U, 1));
  CHECK(within(5) == std::pair(3U, 0));
  CHECK(within(1) == std::pair(0U, 0));
}

TEST_CASE("ties share a rank, and a cut through them is drawn at random") {
  Outcome outcome = certain_outcome();
  outcome.arms[0].assessment->targeting_helps = false;
  const Planner planner(outcome, {.cost = 0.1, .budget = 40});
  const ActionList list = list_actions(outcome, planner, {std::vector(1'000, 1.0)}, People::OfTheExperiment);
  CHECK(list.listed.size() == 400);
  CHECK(std::ranges::count_if(list.listed, [](Row row) { return row < 500; }) == Approx(200).margin(30));
  CHECK(std::ranges::max(list.columns.column("rank").numbers()) == 1);
  CHECK_THAT(list.notes.back(), mentions("drawn at random"));
}

TEST_CASE("the headline, the list, every score and a new table follow one plan") {
  // Letters gain as much as calls for a third of the cost, so the budget buys 600 of them.
  const Values view = {{"arm-costs", Grid{{"call", {1.5}}, {"letter", {0.5}}}}, {"value", 1.0}, {"budget", 300.0}};
  const Result& result = two_treatment_result();
  const Findings findings = result.findings(two_treatments(), view);
  CHECK_THAT(findings.headline, mentions("Treat the top 600 people"));
  CHECK(covers(findings.key_figures[3].estimate, 600 * 2 - 300));

  const Table list = result.exported("targets", two_treatments(), view, {});
  CHECK(actions_in(list) == std::map<std::string, int>{{"letter", 600}});
  CHECK(std::ranges::is_sorted(list.column("rank").numbers()));
  const std::span<const double> gains = list.column("expected_gain").numbers();
  CHECK(std::accumulate(gains.begin(), gains.end(), 0.0) == Approx(findings.key_figures[2].estimate.value));
  CHECK(actions_in(result.exported("scores", two_treatments(), view, {})) ==
        std::map<std::string, int>{{"letter", 600}, {"none", 1'800}});
  CHECK(actions_in(decided(result, Simulation{.rows = 5'000, .seed = 9}.table(), view))["letter"] == 600);
}

TEST_CASE("new people get the treatment that pays best for them, if any does") {
  const Table people({Column::of_numbers("z", {0.5, 0.5}), Column::of_numbers("x", {0.2, 0.8})});
  const Table scores = two_treatment_result().score(people, {}, {}).columns;
  CHECK(scores.names() == Names{"uplift_call", "uplift_letter", "best_arm"});
  const Table both = decided(two_treatment_result(), people, {{"cost", 1.0}, {"value", 1.0}});
  CHECK(both.column("action").text(0) == "letter");
  CHECK(both.column("action").text(1) == "call");
  const Table cheap =
      decided(two_treatment_result(), people, {{"cost", 1.0}, {"value", 1.0}, {"arm-costs", Grid{{"call", {5}}}}});
  CHECK(cheap.column("action").text(0) == "letter");
  CHECK(cheap.column("action").text(1) == "none");
}

TEST_CASE("a model without its rows gives new people the same plan") {
  const Table people = Simulation{.rows = 1'000, .seed = 9}.table();
  const ResultPointer single = quick_result(two_treatments(), {{"control", "none"}, {"treated", Names{"call"}}});
  for (const Result* whole : {&two_treatment_result(), single.get()}) {
    const Json stored = dynamic_cast<const ShareableModel&>(*whole).stored_without_rows(two_treatments(), 10);
    const ResultPointer bare = kind().load(stored, two_treatments().take({}));
    for (const Values& view : {Values{{"cost", 1.0}, {"value", 1.0}}, Values{{"cost", 1.0}, {"budget", 200.0}}}) {
      const Table expected = decided(*whole, people, view);
      const Table given = whole->decide(bare->score(people, {}, {}).columns, view).columns;
      std::map<std::string, int> counts = actions_in(decided(*bare, people, view));
      CHECK(counts == actions_in(given));
      CHECK(counts["none"] == Approx(actions_in(expected)["none"]).margin(30));
    }
  }
}

TEST_CASE("a hold-out is drawn along the whole list, and costs nothing") {
  const Values view = {{"cost", 1.0}, {"value", 1.0}, {"budget", 800.0}, {"hold-out", 20.0}};
  const Table list = two_treatment_result().exported("targets", two_treatments(), view, {});
  std::array<int, 2> held = {};
  for (std::size_t row = 0; row < list.rows(); ++row) {
    const bool is_held = list.column("held_out").text(row) == "yes";
    held[2 * row / list.rows()] += is_held;
    REQUIRE(is_held == (list.column("action").text(row) == "none"));
  }
  CHECK(std::ssize(list.column("rank").numbers()) - held[0] - held[1] == 800);
  CHECK(two_treatment_result().findings(two_treatments(), view).key_figures[1].estimate.value == 800);
  for (const int half : held) CHECK(half == Approx(100).margin(2));
}

}  // namespace assay::test
