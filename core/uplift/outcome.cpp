#include "core/uplift/outcome.h"

#include <algorithm>
#include <numeric>
#include "core/evaluate/chance.h"

namespace assay::uplift {

MetricResult outcome_as_metric(const Outcome& outcome) {
  const auto level = [&](double mean) { return outcome.wants_less ? (outcome.binary() ? 1 : 0) - mean : mean; };
  MetricResult metric{.name = outcome.measure, .event = outcome.wanted};
  for (const ArmOutcome& arm : outcome.arms) {
    const Estimate effect = widened(arm.effect, evaluate::bonferroni_factor(outcome.arms.size()));
    metric.against_control.push_back({.arm = static_cast<ArmIndex>(metric.against_control.size() + 1),
                                      .level = level(arm.raw.treated_mean),
                                      .base_level = level(arm.raw.control_mean),
                                      .effect = outcome.wants_less ? negated(effect) : effect,
                                      .rows = arm.raw.treated,
                                      .base_rows = arm.raw.control});
  }
  return metric;
}

Estimate best_estimate(const Outcome& outcome, std::size_t arm) {
  const Estimate& change = outcome.scorecard.front().best_estimate(arm);
  return outcome.wants_less ? negated(change) : change;
}

double chance_of_no_difference(const Outcome& outcome, std::size_t segment) {
  double least = blank;
  for (const ArmOutcome& arm : outcome.arms)
    least = std::fmin(least, chance_of_equal_effects(arm.named_segments[segment].bands));
  return std::min(least * static_cast<double>(outcome.arms.size()), 1.0);
}

Rows rows_compared(const Outcome& outcome, std::size_t arm) {
  if (outcome.arms[arm].population() != Population::Everyone) return outcome.arms[arm].overlap->comparable;
  Rows rows = all_rows(outcome.row_arms.size());
  std::erase_if(rows,
                [&](Row row) { return outcome.row_arms[row] != control_arm && outcome.row_arms[row] != arm + 1; });
  return rows;
}

std::vector<double> importances_of(const Outcome& outcome) {
  std::vector<double> shares;
  for (const learn::SourceColumn& input : outcome.encoding.columns) {
    double& share = shares.emplace_back();
    for (const ArmOutcome& arm : outcome.arms) {
      const auto driver = std::ranges::find(arm.drivers, input.name, &Driver::feature);
      if (driver != arm.drivers.end()) share += driver->importance;
    }
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  if (!(total > 0)) return {};
  for (double& share : shares) share /= total;
  return shares;
}

std::string model_key(const Outcome& outcome, Method method) {
  if (method != Method::Column) return describe(method).key;
  const bool taken = outcome.has_model() && contains(method_descriptions(), outcome.score, &MethodDescription::key);
  return taken ? outcome.score + " (column)" : outcome.score;
}

std::string model_label(const Outcome& outcome, Method method) {
  if (method == Method::Logistic) return outcome.binary() ? "Logistic" : "Linear";
  return method == Method::Column ? outcome.score : describe(method).label;
}

}  // namespace assay::uplift
