#include "core/uplift/input/metrics.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/uplift/input/measure.h"
#include "core/uplift/input/other_outcomes.h"

namespace assay::uplift {
namespace {

bool can_be_measured(const Column& column) {
  return column.type() == ColumnType::Number || (column.is_category() && column.levels().size() <= 2);
}

/// Blanks that only the user can explain.
std::size_t doubtful_blanks(const Column& column, const Experiment& experiment) {
  if (is_blank_for_nothing(column, experiment)) return 0;
  return static_cast<std::size_t>(
      std::ranges::count_if(experiment.rows(), [&](Row row) { return column.is_blank_at(row); }));
}

/// The experiment's arms, without the rows whose metric is unknown.
std::vector<ArmIndex> arms_with_metric(const Column& column, const Experiment& experiment, BlankOutcome blanks_are,
                                       Names& notes) {
  std::vector<ArmIndex> arms = experiment.arms;
  const std::size_t blanks = doubtful_blanks(column, experiment);
  if (blanks == 0) return arms;
  if (blanks_are == BlankOutcome::Ask) ask_about_blanks(column, blanks);
  notes.push_back(fmt::format("A blank {} was {} in {}.", in_quotes(column.name()),
                              blanks_are == BlankOutcome::Zero ? "read as zero" : "taken as unknown",
                              counted(blanks, "row")));
  if (blanks_are == BlankOutcome::Zero) return arms;
  std::vector<std::size_t> sizes(experiment.arm_names.size());
  for (const Row row : experiment.rows()) {
    if (column.is_blank_at(row)) {
      arms[row] = no_arm;
    } else {
      ++sizes[arms[row]];
    }
  }
  if (std::ranges::min(sizes) < smallest_arm) {
    refuse_setting("metric", "{} is known for fewer than {} rows of an arm, which is too few to measure an effect.",
                   in_quotes(column.name()), smallest_arm);
  }
  return arms;
}

}  // namespace

bool is_plain_metric(const Column& column, const Experiment& experiment) {
  return can_be_measured(column) && doubtful_blanks(column, experiment) == 0;
}

std::vector<evaluate::Target> read_metrics(const Experiment& experiment, const Settings& settings, Names& notes) {
  std::vector<evaluate::Target> metrics;
  for (const std::string& name : settings.metrics) {
    if (name == settings.outcome || contains(metrics, name, &evaluate::Target::name)) continue;
    const Column& column = experiment.table.column(name, "metric");
    if (!can_be_measured(column))
      refuse_setting("metric", "{} is neither a number nor a yes or no, so it cannot be an outcome.", in_quotes(name));
    Settings own;
    own.outcome = name;
    own.want = Want::More;
    const std::vector<ArmIndex> arms = arms_with_metric(column, experiment, settings.blank_outcome, notes);
    Measure measure;
    try {
      measure = read_measure(experiment.table, own, arms, notes);
    } catch (const Refusal& refusal) {
      throw Refusal(refusal.what(), "metric");
    }
    study::Description extremes;
    cap_extremes(measure, settings.keep_extremes, extremes);
    if (const std::optional<Premise> premise = study::extremes_premise(extremes, name, study::ExtremesAre::Capped))
      notes.push_back(premise->text);
    metrics.push_back(std::move(measure.target));
  }
  return metrics;
}

}  // namespace assay::uplift
