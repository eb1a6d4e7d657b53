#include "core/project/scoring_checks.h"

#include <algorithm>
#include <cmath>

#include "core/base/lists.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/evaluate/measurable.h"
#include "core/evaluate/shift.h"
#include "core/learn/sampling.h"
#include "core/table/namesakes.h"

namespace assay {
namespace {

/// Whether some column of scores moves by more than a twentieth of its spread.
bool scores_differ(const Table& one, const Table& other) {
  return std::ranges::any_of(one.columns(), [&](const Column& column) {
    const std::span<const double> others = other.column(column.name()).numbers();
    double squares = 0;
    for (std::size_t row = 0; row < others.size(); ++row) squares += std::pow(column.numbers()[row] - others[row], 2);
    return squares > 0.0025 * variance(column.numbers()) * static_cast<double>(others.size());
  });
}

}  // namespace

void ask_about_clocks(const Run& run, const ScoringInput& input, const ScoringRows& rows, const Values& options,
                      const Progress& progress) {
  const auto sample_scores = [&](const Table& prepared) {
    return run.result->score(prepared.take(learn::spread_sample(all_rows(prepared.rows()), 1000)), {}, progress)
        .columns;
  };
  for (const ClockDoubt& doubt : rows.clock_doubts) {
    const Table as_read = sample_scores(rows.prepared);
    for (const Remedy& reading : std::span(doubt.readings).subspan(1)) {
      const Table other = sample_scores(
          prepare_for_scoring(run.data, run.result->inputs(), input, changed(options, reading.changes), progress)
              .prepared);
      if (other.rows() == as_read.rows() && !scores_differ(as_read, other)) continue;
      throw Refusal(
          doubt.cause + " The model goes by the hour or the day, so its scores depend on which clock is meant.",
          "clock", doubt.readings);
    }
  }
}

void note_shifts(const Run& run, const Table& prepared, ScoringSummary& summary, const Progress& progress) {
  Names inputs;
  for (const Unfamiliar& input : summary.inputs) {
    if (!input.is_expected) inputs.push_back(input.column);
  }
  Names changes;
  for (const evaluate::Shift& shift : evaluate::measure_shifts(prepared, run.data.table, inputs, progress)) {
    if (!shift.has_moved) continue;
    summary.shifted.push_back(shift.column);
    changes.push_back(fmt::format("{} ({})", in_quotes(shift.column), shift.largest_change()));
  }
  if (!changes.empty()) summary.notes.push_back(fmt::format("Shifted since training: {}.", list_in_words(changes, 4)));
}

Table outcomes_of(const Run& run, const Table& rows, const std::vector<Step>& steps, const Values& options,
                  Names& notes, const Progress& progress) {
  const auto* model = dynamic_cast<const evaluate::Measurable*>(run.result.get());
  if (!model) return {};
  const auto is_given = [&](const std::string& name) { return rows.find(name) || !namesakes_of({name}, rows).empty(); };
  Names wanted = model->outcome_columns();
  const std::string target = wanted.front();
  std::erase_if(wanted, [&](const std::string& name) {
    const Column* trained = run.data.table.find(name);
    return !is_given(name) && !(trained && std::ranges::all_of(trained->origins(), is_given));
  });
  if (!contains(wanted, target)) return {};
  ScoringInput input = table_to_score(run.data, target, {.table = rows}, options, progress);
  input.steps = steps;
  try {
    const Table prepared =
        prepare_for_scoring(run.data, wanted, input, changed(options, {{"rescale", Value()}}), progress).prepared;
    if (prepared.rows() != rows.rows()) return {};
    Table outcomes;
    for (const std::string& name : wanted) outcomes = outcomes.with(prepared.column(name));
    return outcomes;
  } catch (const Refusal& refusal) {
    notes.push_back(fmt::format("The model's quality on these rows was not measured. {}", refusal.what()));
    return {};
  }
}

}  // namespace assay
