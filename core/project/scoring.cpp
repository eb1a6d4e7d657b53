#include "core/project/scoring.h"

#include "core/base/output_file.h"
#include "core/import/csv_writer.h"
#include "core/prepare/replay.h"

namespace assay {

bool can_score(const Analysis& analysis) { return analysis.run && !analysis.run->result->inputs().empty(); }

ScoringSummary score_file(const Run& run, const ScoringJob& job, const Progress& progress) {
  check_not_an_input(job.output, {&job.input, 1});
  Names needed;
  for (const ModelInput& input : run.result->inputs()) needed.push_back(input.name);
  const ScoringRows rows = read_for_scoring(run.data, needed, job.input, job.import_options, progress.part(0, 0.3));
  const Scores scores = run.result->score(rows.prepared, job.contributions, progress.part(0.3, 0.8));

  ScoringSummary summary{rows.prepared.rows(), rows.notes};
  summary.notes.insert(summary.notes.end(), scores.notes.begin(), scores.notes.end());
  std::vector<Column> columns;
  for (const Column& column : rows.as_typed.columns()) {
    std::string name = column.name();
    if (scores.columns.find(name)) {
      while (scores.columns.find(name) || rows.as_typed.find(name)) name += "_input";
      summary.notes.push_back(
          fmt::format("The file's own column {} is kept as {}.", in_quotes(column.name()), in_quotes(name)));
    }
    columns.push_back(column.renamed(name));
  }
  columns.insert(columns.end(), scores.columns.columns().begin(), scores.columns.columns().end());
  write_csv(Table(std::move(columns)), job.output, progress.part(0.8, 1));
  return summary;
}

}  // namespace assay
