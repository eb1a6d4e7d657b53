#include "core/boosting/judging/segments.h"

#include <algorithm>

#include "core/boosting/judging/judgement.h"
#include "core/boosting/judging/tested_part.h"
#include "core/learn/sampling.h"

namespace assay::boosting {

namespace {

/// The rows to make rules from, and those to measure them on.
std::array<TestedPart, 2> parts_for_rules(const Evaluation& evaluation, const Problem& problem) {
  constexpr std::size_t most_rows = 100'000;
  if (evaluation.rows.size() == problem.target.rows.size()) return tested_halves(evaluation, problem.settings.seed);
  TestedPart untested{.rows = learn::spread_sample(problem.splits.front().train, most_rows)};
  for (const Row row : untested.rows) {
    untested.predictions.actual.push_back(problem.target.values[row]);
    if (!problem.goal.weights.empty()) untested.predictions.weights.push_back(problem.goal.weights[row]);
  }
  return {untested, tested_part(evaluation, learn::spread_sample(all_rows(evaluation.rows.size()), most_rows))};
}

}  // namespace

std::optional<Segments> find_segments(const Outcome& outcome, const Problem& problem, const Progress& progress) {
  const Table& table = problem.table;
  const std::array<TestedPart, 2> parts = parts_for_rules(*outcome.evaluation, problem);
  const TestedPart& learned = parts[0];
  const TestedPart& tested = parts[1];
  const std::vector<Rule> rules =
      grow_rules(table, outcome.model.encoding.names(),
                 {learned.rows, learned.predictions.actual, learned.predictions.weights}, progress);
  if (rules.empty() || tested.rows.size() < 2) return std::nullopt;

  Segments found;
  evaluate::Predictions by_rules = tested.predictions;
  const double overall = evaluate::average(learned.predictions.actual, learned.sampling()).value;
  for (const Rule& rule : rules) {
    const evaluate::Average before =
        learned.average_where(learned.predictions.actual, rule.holds_for(table, learned.rows));
    // One row's worth of the overall mean keeps a rate clear of 0 and 1.
    const double expected = std::lerp(before.value, overall, 1 / (static_cast<double>(before.units) + 1));
    const std::vector<bool> holds = rule.holds_for(table, tested.rows);
    for (std::size_t i = 0; i < holds.size(); ++i) {
      if (holds[i]) by_rules.predicted[i] = expected;
    }
    const evaluate::Average measured = tested.average_where(tested.predictions.actual, holds);
    if (measured.units == 0) continue;
    found.segments.push_back(
        {rule, static_cast<double>(std::ranges::count(holds, true)) / static_cast<double>(holds.size()),
         outcome.task == evaluate::Task::Binary ? measured.share_interval() : measured.interval()});
  }
  std::ranges::stable_sort(found.segments, std::greater(), [](const Segment& each) { return each.outcome.value; });

  const evaluate::Metric metric = evaluate::loss_metric(outcome.task);
  const Judgement of_rules = judge(metric, outcome.quantile, by_rules, tested.sampling());
  const Judgement of_model = judge(metric, outcome.quantile, tested.predictions, tested.sampling());
  found.metrics = of_rules.metrics;
  found.model_metrics = of_model.metrics;
  found.shortfall = shortfall(metric, of_rules, of_model, tested.sampling());
  return found;
}

}  // namespace assay::boosting
