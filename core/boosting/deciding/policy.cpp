#include "core/boosting/deciding/policy.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/analysis/exporting.h"
#include "core/base/wording.h"
#include "core/boosting/scoring.h"

namespace assay::boosting {
namespace {

/// A half, unless the class is so rare that a half flags next to nothing. Then as many rows as have the class.
double default_threshold(const DecisionCurve& curve) {
  const Confusion at_half = at_threshold(curve, 0.5);
  if (at_half.flagged() >= at_half.positives() / 10) return 0.5;
  return round_threshold(lowest_of_top_share(curve, at_half.positives() / at_half.total()));
}

bool has_decided(const View& view) {
  return (view.cost && view.gain) || view.capacity || view.threshold || view.top_percent;
}

std::string choice_in_words(const Policy& policy, std::span<const double> chances, std::span<const Row> chosen) {
  std::string text =
      fmt::format("{} of {} {} chosen.", in_words(static_cast<double>(chosen.size()), NumberStyle::Count),
                  counted(chances.size(), "row"), chosen.size() == 1 ? "is" : "are");
  if (!policy.stakes || chosen.empty()) return text;
  double profit = 0;
  double variance = 0;
  const double success = policy.stakes->profit_per_row(1) - policy.stakes->profit_per_row(0);
  for (const Row row : chosen) {
    profit += policy.stakes->profit_per_row(chances[row]);
    variance += success * success * chances[row] * (1 - chances[row]);
  }
  const double luck = 2 * std::sqrt(variance);  // only to say how many digits are worth writing
  const double size = std::abs(profit);
  return fmt::format("{} If the probabilities hold, acting on them {} about {}.", text, profit < 0 ? "loses" : "gains",
                     value_in_words({size, size - luck, size + luck}, NumberStyle::Money));
}

}  // namespace

double Policy::room_among(double rows) const {
  return std::min(top_share.value_or(1) * rows, capacity ? *capacity : rows);
}

DecisionDefaults decision_defaults(const Outcome& outcome) {
  if (!outcome.evaluation) return outcome.defaults;
  DecisionDefaults defaults;
  for (const ClassQuality& quality : outcome.evaluation->classes) {
    defaults.thresholds.push_back(default_threshold(quality.curve));
  }
  const std::size_t classes = outcome.outputs();
  std::vector<double> misses(classes);
  for (std::size_t cell = 0; cell < outcome.evaluation->confusion.size(); ++cell) {
    if (cell / classes != cell % classes) misses[cell / classes] += outcome.evaluation->confusion[cell];
  }
  defaults.output = static_cast<std::uint32_t>(std::ranges::max_element(misses) - misses.begin());
  return defaults;
}

std::size_t chosen_output(const Outcome& outcome, const View& view) {
  if (outcome.task != evaluate::Task::Multiclass) return 0;
  const auto chosen = std::ranges::find(outcome.classes, view.chosen_class);
  if (chosen == outcome.classes.end()) return decision_defaults(outcome).output;
  return static_cast<std::size_t>(chosen - outcome.classes.begin());
}

Policy policy_of(const Outcome& outcome, const View& view) {
  Policy policy{.capacity = view.capacity};
  if (view.cost && view.gain) policy.stakes = {*view.cost, *view.gain * view.success_rate};
  if (view.top_percent) {
    policy.top_share = round_top_share(*view.top_percent / 100);
  } else if (view.threshold) {
    policy.threshold = *view.threshold > 0 ? round_threshold(*view.threshold) : 0;
  } else if (policy.stakes) {
    const double even = policy.stakes->break_even();
    policy.threshold = even > 0 && even < 1 ? round_threshold(even) : even;
  } else if (!view.capacity) {
    const std::vector<double> thresholds = decision_defaults(outcome).thresholds;
    policy.threshold = thresholds.empty() ? 0.5 : thresholds[chosen_output(outcome, view)];
  }
  return policy;
}

Decision decision_of(const Outcome& outcome, const View& view) {
  const DecisionCurve& curve = outcome.evaluation->classes[chosen_output(outcome, view)].curve;
  const Policy policy = policy_of(outcome, view);
  const double rows = outcome.fitted_rows;
  Decision decision{policy, at_threshold(curve, policy.threshold), policy.threshold, rows};
  if (const double room = policy.room_among(rows) / rows; room < decision.share()) {
    decision.counts = at_top_share(curve, room);
    decision.lowest = room > 0 ? lowest_of_top_share(curve, room) : std::numeric_limits<double>::infinity();
  }
  return decision;
}

Estimate profit_of(const Outcome& outcome, const Stakes& stakes, const Confusion& counts) {
  if (!(counts.flagged() > 0)) return {0};
  const Estimate hits = outcome.evaluation->rate(counts.true_positives, counts.flagged());
  const double rows = outcome.fitted_rows * counts.flagged() / counts.total();
  return {rows * stakes.profit_per_row(hits.value), rows * stakes.profit_per_row(hits.low),
          rows * stakes.profit_per_row(hits.high)};
}

Rows ranked_rows(std::span<const double> scores) {
  std::vector<std::pair<double, Row>> keyed(scores.size());
  for (Row row = 0; row < scores.size(); ++row) keyed[row] = {-scores[row], row};
  std::ranges::sort(keyed);
  Rows order(scores.size());
  std::ranges::transform(keyed, order.begin(), &std::pair<double, Row>::second);
  return order;
}

Scores apply_policy(const Outcome& outcome, const Table& scores, const View& view) {
  const bool several = outcome.task == evaluate::Task::Multiclass;
  if (several ? !has_decided(view) : outcome.task != evaluate::Task::Binary) return {};
  const std::span<const double> chances = scores.column(score_name(outcome, chosen_output(outcome, view))).numbers();
  const Policy policy = policy_of(outcome, view);
  const double room = std::round(policy.room_among(static_cast<double>(chances.size())));
  const Rows order = ranked_rows(chances);
  std::vector<double> ranks(order.size());
  std::vector<Code> chosen(order.size());
  std::size_t count = 0;
  for (double rank = 1; const Row row : order) {
    chosen[row] = rank <= room && chances[row] >= policy.threshold ? 1 : 0;
    count += static_cast<std::size_t>(chosen[row]);
    ranks[row] = rank++;
  }
  Scores decided{
      Table({Column::of_numbers("rank", std::move(ranks)), coded_column("chosen", std::move(chosen), {"no", "yes"})})};
  if (has_decided(view)) decided.notes.push_back(choice_in_words(policy, chances, std::span(order).first(count)));
  if (view.cost.has_value() != view.gain.has_value()) {
    decided.notes.emplace_back("The choice of rows takes no account of money, which needs both a cost and a gain.");
  }
  return decided;
}

}  // namespace assay::boosting
