#include "core/project/scoring.h"

#include "core/base/output_file.h"
#include "core/import/csv_writer.h"
#include "core/prepare/replay.h"
#include "core/prepare/scoring.h"
#include "core/project/scoring_question.h"

namespace assay {
namespace {

/// Keeps the rows that the job's steps keep, and adds the columns that they derive. They may use any column of the
/// file, whereas `rows` has typed only those that the model needs, so the file is read again.
void apply_own_steps(ScoringRows& rows, const Run& run, const ScoringJob& job, const Progress& progress) {
  Source source = import_like(run.data.source, job.input, job.import_options, progress);
  if (source.table.rows() != rows.prepared.rows()) {
    refuse("This model summarises the file's rows, so they cannot be filtered or extended while it scores.");
  }
  const std::string position = "position in the file";
  const Rows every_row = all_rows(source.table.rows());
  source.table = source.table.with(Column::of_numbers(position, {every_row.begin(), every_row.end()}));
  const Dataset data = prepare_dataset(source, job.steps, progress);

  const auto positions = data.table.column(position).numbers();
  const Rows kept(positions.begin(), positions.end());
  rows.prepared = rows.prepared.take(kept);
  rows.as_typed = rows.as_typed.take(kept);
  for (const Column& column : data.table.columns()) {
    if (!source.table.find(column.name())) rows.as_typed = rows.as_typed.with(column);
  }
  append(rows.notes, data.notes);
}

/// A column of the input makes way for a score of the same name.
Table side_by_side(const Table& input, const Table& scores, Names& notes) {
  std::vector<Column> columns;
  for (const Column& column : input.columns()) {
    std::string name = column.name();
    if (scores.find(name)) {
      while (scores.find(name) || input.find(name)) name += "_input";
      notes.push_back(
          fmt::format("The file's own column {} is kept as {}.", in_quotes(column.name()), in_quotes(name)));
    }
    columns.push_back(column.renamed(name));
  }
  append(columns, scores.columns());
  return Table(std::move(columns));
}

}  // namespace

bool can_score(const Analysis& analysis) { return analysis.run && !analysis.run->result->inputs().empty(); }

ScoringSummary score_file(const Run& run, const ScoringJob& job, const Progress& progress) {
  check_not_an_input(job.output, {&job.input, 1});
  ScoringRows rows =
      read_for_scoring(run.data, run.result->inputs(), job.input, job.import_options, progress.part(0, 0.3));
  if (!job.steps.empty()) apply_own_steps(rows, run, job, progress.silent());
  std::vector<Unfamiliar> inputs = compare_with_training(rows.prepared, run.data.table, run.result->inputs(), progress);
  ask_if_unfamiliar(rows, run.data.table, inputs, run.result->importances(), scoring_schema().read(job.import_options));
  const Scores scores = run.result->score(rows.prepared, job.contributions, progress.part(0.3, 0.8));

  ScoringSummary summary{rows.prepared.rows(), rows.notes, std::move(inputs)};
  append(summary.notes, unfamiliar_notes(summary.inputs));
  append(summary.notes, scores.notes);
  write_csv(side_by_side(rows.as_typed, scores.columns, summary.notes), job.output, progress.part(0.8, 1));
  return summary;
}

Json summary_of(const ScoringSummary& summary) {
  constexpr std::size_t most_values = 100;
  Json outside = Json::object();
  Json unmatched = Json::object();
  for (const Unfamiliar& input : summary.inputs) {
    if (input.outside > 0) outside[input.column] = input.outside;
    if (input.unmatched == 0) continue;
    const auto named = std::span(input.unseen).first(std::min(input.unseen.size(), most_values));
    unmatched[input.column] = {{"rows", input.unmatched}, {"values", Names(named.begin(), named.end())}};
  }
  return {{"rows", summary.rows}, {"outside", outside}, {"unmatched", unmatched}, {"notes", summary.notes}};
}

}  // namespace assay
