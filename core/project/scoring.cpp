#include "core/project/scoring.h"

#include <algorithm>

#include "core/analysis/row_ids.h"
#include "core/base/output_file.h"
#include "core/evaluate/measurable.h"
#include "core/evaluate/reporting.h"
#include "core/import/xlsx_writer.h"
#include "core/prepare/scoring.h"
#include "core/project/scoring_checks.h"
#include "core/project/scoring_question.h"

namespace assay {
namespace {

/// Keeps the rows that `steps` keep, and adds the columns that they derive. They may use any column of `source`,
/// whereas `rows` has typed only those that the model needs.
void apply_own_steps(ScoringRows& rows, Source source, const std::vector<Step>& steps, const Progress& progress) {
  if (source.table.rows() != rows.prepared.rows()) {
    refuse("This model summarises the file's rows, so they cannot be filtered or extended while it scores.");
  }
  const std::string position = "position in the file";
  const Rows every_row = all_rows(source.table.rows());
  source.table = source.table.with(Column::of_numbers(position, {every_row.begin(), every_row.end()}));
  const Dataset data = prepare_dataset(source, steps, progress);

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
          fmt::format("The table's own column {} is kept as {}.", in_quotes(column.name()), in_quotes(name)));
    }
    columns.push_back(column.renamed(name));
  }
  append(columns, scores.columns());
  return Table(std::move(columns));
}

/// By rank, or else from the highest of the first score down. The rows' ids and `scores` come first.
Table ranked_list(const Table& table, const Table& scores) {
  const Column* rank = scores.find("rank");
  const Column& key = rank ? *rank : scores.columns().front();
  Rows order = all_rows(table.rows());
  std::ranges::stable_sort(order, {}, [&](Row row) {
    return key.is_category() ? key.codes()[row] : rank ? key.numbers()[row] : -key.numbers()[row];
  });
  const Column* ids = id_column(table);
  std::vector<Column> columns = table.columns();
  std::ranges::stable_sort(columns, {}, [&](const Column& column) {
    const std::string& name = column.name();
    if (!scores.find(name)) return ids && name == ids->name() ? 0 : 3;
    return name == "rank" || name == "chosen" ? 1 : 2;
  });
  return Table(std::move(columns)).take(order);
}

/// `steps` are those that the rows were given with.
Scored score_prepared(const Run& run, const ScoringRows& rows, const std::vector<Step>& steps, const Values& options,
                      const ScoreRequest& request, const Progress& progress) {
  const ScoringAnswers answers = scoring_schema().read(options);
  std::vector<Unfamiliar> inputs = compare_with_training(rows.prepared, run.data.table, run.result->inputs(), progress);
  ask_if_unfamiliar(rows, run.data.table, inputs, run.result->importances(), answers);
  Scores scores = run.result->score(rows.prepared, request, progress);
  const Scores decided = run.result->decide(scores.columns, request.view);
  for (const Column& column : decided.columns.columns()) scores.columns = scores.columns.with(column);
  append(scores.notes, decided.notes);

  ScoringSummary summary{rows.prepared.rows(), rows.notes, std::move(inputs), rows.notes};
  append(summary.notes, unfamiliar_notes(summary.inputs));
  append(summary.notes, scores.notes);
  note_shifts(run, rows.prepared, summary, progress.silent());
  const Table outcomes = outcomes_of(run, rows.as_typed, steps, options, summary.notes, progress.silent());
  if (const auto* model = dynamic_cast<const evaluate::Measurable*>(run.result.get()); model && outcomes.rows() > 0) {
    if (std::optional<evaluate::NewQuality> quality = model->measure(outcomes, scores.columns)) {
      summary.metrics = std::move(quality->metrics);
      summary.notes.push_back(std::move(quality->verdict));
    }
  }
  Table given = rows.as_typed;
  if (answers.as_prepared) {
    for (const std::string& name : run.result->inputs()) given = given.with(rows.prepared.column(name));
    for (const Column& column : outcomes.columns()) given = given.with(column);
  }
  Table table = side_by_side(given, scores.columns, summary.notes);
  if (answers.ranked) table = ranked_list(table, scores.columns);
  return {std::move(table), std::move(summary)};
}

}  // namespace

bool can_score(const Analysis& analysis) { return analysis.run && !analysis.run->result->inputs().empty(); }

Scored score_table(const Run& run, const std::string& name, const Dataset& data, const Values& settings,
                   const Values& view, const Progress& progress) {
  const ScoringInput input = table_to_score(run.data, name, data, settings, progress.part(0, 0.1));
  ScoringRows rows = prepare_for_scoring(run.data, run.result->inputs(), input, settings, progress.part(0.1, 0.3));
  ask_about_clocks(run, input, rows, settings, progress.silent());
  if (data.source.table == run.data.source.table) {
    rows.notes.emplace_back(
        "These rows come from the data that the model was trained on, and any that it saw are predicted too well. "
        "For honest scores of these rows, export them from its findings.");
  }
  return score_prepared(run, rows, data.steps, settings,
                        {value_of<bool>(settings, "contributions"), value_of<bool>(settings, "reasons"), view},
                        progress.part(0.3, 1));
}

Scored score_input(const Run& run, const ScoringInput& input, const ScoringJob& job, const Progress& progress) {
  ScoringRows rows =
      prepare_for_scoring(run.data, run.result->inputs(), input, job.import_options, progress.part(0, 0.25));
  ask_about_clocks(run, input, rows, job.import_options, progress.silent());
  if (!job.steps.empty()) {
    apply_own_steps(rows, input.typed_like(run.data.source.table, {}, progress.silent()), job.steps, progress.silent());
  }
  return score_prepared(run, rows, {}, job.import_options, job.request, progress.part(0.25, 1));
}

ScoringSummary score_file(const Run& run, const ScoringJob& job, const Progress& progress) {
  check_not_an_input(job.output, {&job.input, 1});
  const ScoringInput input = file_to_score(run.data, job.input, job.import_options, progress.part(0, 0.15));
  const Scored scored = score_input(run, input, job, progress.part(0.15, 0.8));
  write_table(scored.table, job.output, progress.part(0.8, 1));
  return scored.summary;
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
  Json json{{"rows", summary.rows},
            {"outside", outside},
            {"unmatched", unmatched},
            {"shifted", summary.shifted},
            {"notes", summary.notes}};
  if (!summary.metrics.empty()) json["metrics"] = evaluate::metrics_json(summary.metrics);
  return json;
}

}  // namespace assay
