#include "core/uplift/decisions/decision.h"

#include "tests/core/uplift/fixtures.h"

namespace assay::test {
using namespace uplift;
namespace {

/// The top 40% each gain 0.1 and the others nothing, and it is known exactly.
Assessment certain_assessment() {
  Curve curve{.standard_errors = std::vector<double>(curve_points)};
  for (int percent = 0; percent <= 100; ++percent) curve.heights.push_back(0.1 * std::min(percent, 40) / 100);
  return {.rankings = {{.uplift_curve = curve}}, .targeting_helps = true};
}

}  // namespace

TEST_CASE("profit is the value of extra outcomes less the cost") {
  const Decision decision(certain_assessment(), {.people = 1'000, .value = 50, .cost = 2});
  CHECK(decision.best_percent() == 40);
  CHECK(decision.targeted(40).extra.value == Approx(40));
  CHECK(decision.targeted(40).profit.value == Approx(2'000 - 800));
  CHECK(decision.targeted(100).profit.value == Approx(0).margin(1e-9));
  CHECK(decision.at_random(40).extra.value == Approx(16));
  CHECK(decision.targeted(0).profit.value == 0);
}

TEST_CASE("the best cut-off obeys the budget, the cost and the evidence") {
  Assessment assessment = certain_assessment();
  CHECK(Decision(assessment, {.people = 1'000, .value = 50, .cost = 2, .budget = 10}).best_percent() == Approx(0.5));
  CHECK(Decision(assessment, {.people = 1'000, .value = 50, .cost = 6}).best_percent() == 0);
  CHECK(Decision(assessment, {.people = 1'000, .value = 0, .cost = 6}).best_percent() == 0);
  CHECK(Decision(assessment, {.people = 1'000}).best_percent() == 40);
  assessment.targeting_helps = false;
  CHECK(Decision(assessment, {.people = 1'000, .value = 50, .cost = 1}).best_percent() == 100);
  CHECK(Decision(assessment, {.people = 1'000, .value = 50, .cost = 3}).best_percent() == 0);
}

TEST_CASE("luck is taken off the best cut-off only, and never below random choice") {
  const ScoredSample scored(1'000, 1, 0);
  Assessment assessment = assess_candidates(scored.sample, {{.scores = scored.scores}});
  REQUIRE_FALSE(assessment.targeting_helps);
  const Decision unproven(assessment, {.people = 1});
  assessment.targeting_helps = true;
  const Decision proven(assessment, {.people = 1});
  for (const std::size_t percent : {5, 20, 50, 90}) {
    const double random = unproven.at_random(percent).extra.value;
    CHECK(unproven.targeted(percent).extra.value == Approx(random));
    CHECK(proven.targeted(percent).extra.value == Approx(assessment.best().uplift_curve.heights[percent]));
    CHECK(Decision(assessment, {.people = 1, .cost = 0.01}).targeted(percent).extra == proven.targeted(percent).extra);
  }
  CHECK(proven.best().extra.value >= proven.at_random(proven.best_percent()).extra.value - 1e-12);
}

TEST_CASE("the profit at the best cut-off is not flattered by being chosen") {
  constexpr int trials = 150;
  constexpr double cost = 0.15;
  double naive_excess = 0;
  double excess = 0;
  int covered = 0;
  const auto true_profit = [](double share) { return 0.3 * (share - share * share / 2) - cost * share; };
  for (int trial = 0; trial < trials; ++trial) {
    const ScoredSample scored(1'500, trial, 0.3);
    Assessment assessment = assess_candidates(scored.sample, {{.scores = scored.scores}});
    const Decision decision(assessment, {.people = 1, .cost = cost});
    const Plan plan = decision.best();
    excess += (plan.profit.value - true_profit(plan.percent / 100)) / trials;
    covered += covers(plan.profit, true_profit(plan.percent / 100));
    assessment.resampled_errors.clear();
    const Decision naive(assessment, {.people = 1, .cost = cost});
    naive_excess +=
        (naive.targeted(naive.best_percent()).profit.value - true_profit(naive.best_percent() / 100)) / trials;
  }
  CHECK(naive_excess > 0.005);
  CHECK(std::abs(excess) < naive_excess / 2);
  CHECK(covered >= 0.9 * trials);
}

}  // namespace assay::test
