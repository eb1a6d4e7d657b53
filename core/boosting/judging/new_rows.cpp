#include "core/boosting/judging/new_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/yes_no.h"
#include "core/base/wording.h"
#include "core/boosting/judging/weak_spots.h"
#include "core/evaluate/names.h"
#include "core/evaluate/reporting.h"
#include "core/study/groups.h"

namespace assay::boosting {
namespace {

/// Blank for a value that is none of the classes.
double class_index_of(const Outcome& outcome, const std::string& level) {
  const auto is_spelt_so = [&](const std::string& name) {
    return evaluate::folded(name) == evaluate::folded(level) ||
           (yes_or_no(name) && yes_or_no(name) == yes_or_no(level));
  };
  const auto found = std::ranges::find_if(outcome.classes, is_spelt_so);
  if (found != outcome.classes.end()) return static_cast<double>(found - outcome.classes.begin());
  const bool is_against_rest =
      outcome.task == evaluate::Task::Binary && outcome.classes[0] == "not " + outcome.classes[1];
  return is_against_rest ? 0 : blank;
}

std::vector<double> target_values(const Outcome& outcome, const Column& column) {
  if (!evaluate::has_classes(outcome.task)) return {column.numbers().begin(), column.numbers().end()};
  const Column category = column.as_category();
  std::vector<double> of_level;
  for (const std::string& level : category.levels()) of_level.push_back(class_index_of(outcome, level));
  std::vector<double> values;
  for (const Code code : category.codes()) {
    values.push_back(code == blank_code ? blank : of_level[static_cast<std::size_t>(code)]);
  }
  return values;
}

/// Positive where `now` is the worse, in half-widths of the 95% interval of the difference.
double decline_of(evaluate::Metric metric, const evaluate::Metrics& now, const evaluate::Metrics& tested) {
  const Estimate one = evaluate::estimate_of(now, metric);
  const Estimate other = evaluate::estimate_of(tested, metric);
  const double rise = (one.value - other.value) / (std::hypot(one.high - one.low, other.high - other.low) / 2);
  return evaluate::describe(metric).higher_is_better ? -rise : rise;
}

/// A model can order rows as well as ever while their level has moved. Nothing unless that is clear and sizeable.
std::string bias_in_words(const evaluate::Predictions& known) {
  constexpr double least_bias = 0.15;  // of the average miss
  const evaluate::Average bias = evaluate::paired_difference(known.actual, known.predicted, known.sampling());
  std::vector<double> sizes(known.rows());
  for (std::size_t row = 0; row < sizes.size(); ++row) sizes[row] = miss_size(known, row);
  if (!(std::abs(bias.value) > std::max(1.5 * bias.half_width(), least_bias * mean(sizes)))) return {};
  const NumberStyle style = known.task == evaluate::Task::Binary ? NumberStyle::Percent : NumberStyle::Plain;
  const double actual = evaluate::average(known.actual, known.sampling()).value;
  return fmt::format("The model predicts {} on average, where the outcome is {}. ",
                     in_words(actual - bias.value, style), in_words(actual, style));
}

}  // namespace

Names outcome_columns_of(const Outcome& outcome) {
  Names names{outcome.target, outcome.group, outcome.weight, outcome.screening.fold_by};
  std::erase(names, "");
  return names;
}

KnownRows known_rows(const Outcome& outcome, const Table& table) {
  const Column* target = table.find(outcome.target);
  const Column* weights = outcome.weight.empty() ? nullptr : table.find(outcome.weight);
  const std::string& unit = outcome.group.empty() ? outcome.screening.fold_by : outcome.group;
  const Column* units = unit.empty() ? nullptr : table.find(unit);
  KnownRows known{.truth = {.task = outcome.task}};
  if (!target || (outcome.task == evaluate::Task::Ranking && !units)) return known;
  if (weights && weights->is_category()) weights = nullptr;
  if (outcome.evaluation) known.truth.ranking_depth = outcome.evaluation->predictions.ranking_depth;

  const std::vector<double> values = target_values(outcome, *target);
  for (Row row = 0; row < values.size(); ++row) {
    if (is_blank(values[row]) || (weights && !(weights->numbers()[row] > 0))) continue;
    known.rows.push_back(row);
    known.truth.actual.push_back(values[row]);
    if (weights) known.truth.weights.push_back(weights->numbers()[row]);
  }
  if (units) known.truth.groups = study::group_codes(*units, known.rows);
  return known;
}

evaluate::NewQuality quality_on(const Outcome& outcome, const evaluate::Predictions& known,
                                const evaluate::Metrics& tested) {
  evaluate::NewQuality quality{evaluate::measure(known)};
  const auto& [metric, estimate] = quality.metrics.front();
  const evaluate::MetricDescription& description = evaluate::describe(metric);
  if (is_blank(estimate.value)) {
    quality.verdict = "The rows with an outcome all have the same one, so they cannot show how well the model ranks.";
    return quality;
  }
  quality.verdict = fmt::format("On {} with an outcome, its {} is {}", counted(known.rows(), "row"), description.label,
                                in_words(estimate, description.style));
  if (const double before = evaluate::estimate_of(tested, metric).value; !is_blank(before)) {
    quality.verdict += fmt::format(", against {} when it was tested", in_words(before, description.style));
    const std::string bias = outcome.predicts_one_mean() ? bias_in_words(known) : "";
    quality.verdict.insert(0, decline_of(metric, quality.metrics, tested) > 1 ? "The model has become worse. " + bias
                              : bias.empty() ? "The model is not clearly worse than it was. "
                                             : bias);
  }
  quality.verdict += ".";
  // Rows that a model has learned from flatter it, and are easily passed off as new.
  if (decline_of(metric, quality.metrics, tested) < -1.5) {
    quality.verdict += " That is better than luck explains: check that it was not trained on these rows.";
  }
  return quality;
}

}  // namespace assay::boosting
