#include "core/boosting/scoring.h"

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/boosting/models/explanation.h"

namespace assay::boosting {
namespace {

std::vector<Code> likeliest_outputs(std::span<const double> predicted, std::size_t outputs) {
  std::vector<Code> codes(predicted.size() / outputs);
  for (std::size_t row = 0; row < codes.size(); ++row) {
    const std::span<const double> own = predicted.subspan(row * outputs, outputs);
    codes[row] = static_cast<Code>(std::ranges::max_element(own) - own.begin());
  }
  return codes;
}

/// In batches, so that only the chosen output of each row is ever held for the whole table.
void add_contribution_columns(std::vector<Column>& columns, const Outcome& outcome, const learn::Features& features,
                              const std::vector<Code>& outputs, const Progress& progress) {
  constexpr std::size_t batch_values = 1 << 21;
  const std::size_t batch_rows =
      std::clamp<std::size_t>(batch_values / (outcome.outputs() * outcome.features()), 64, 4096);
  const Rows rows = all_rows(features.rows());
  std::vector<double> baselines(rows.size());
  std::vector<std::vector<double>> parts(outcome.features(), baselines);
  for (std::size_t first = 0; first < rows.size(); first += batch_rows) {
    progress.report(static_cast<double>(first) / static_cast<double>(rows.size()), "Explaining");
    const auto batch = std::span(rows).subspan(first, std::min(batch_rows, rows.size() - first));
    const learn::Contributions found = explain_rows(outcome.model, features, batch, progress);
    for (const Row row : batch) {
      const auto output = static_cast<std::size_t>(outputs[row]);
      baselines[row] = found.baselines[output];
      for (std::size_t i = 0; i < parts.size(); ++i) parts[i][row] = found.of(row - first, output)[i];
    }
  }
  columns.push_back(Column::of_numbers("baseline", std::move(baselines)));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    columns.push_back(Column::of_numbers("contribution_" + outcome.feature(i), std::move(parts[i])));
  }
}

}  // namespace

Scores score_rows(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress) {
  progress.report(0, "Scoring");
  const learn::Features features(outcome.model.encoding, rows, progress.silent());
  const std::vector<double> predicted =
      learn::predict(outcome.model.ensemble, features, all_rows(rows.rows()), progress);
  std::vector<Column> columns = prediction_columns(outcome, predicted);
  if (contributions) {
    add_contribution_columns(columns, outcome, features, likeliest_outputs(predicted, outcome.outputs()), progress);
  }
  return {Table(std::move(columns)), features.surprise_notes()};
}

std::vector<Column> prediction_columns(const Outcome& outcome, const std::vector<double>& predicted) {
  if (outcome.task != evaluate::Task::Multiclass) return {Column::of_numbers("prediction", predicted)};
  const std::size_t classes = outcome.classes.size();
  std::vector<Column> columns{coded_column("prediction", likeliest_outputs(predicted, classes), outcome.classes)};
  for (std::size_t output = 0; output < classes; ++output) {
    std::vector<double> chances(predicted.size() / classes);
    for (std::size_t row = 0; row < chances.size(); ++row) chances[row] = predicted[row * classes + output];
    columns.push_back(Column::of_numbers("probability_" + outcome.classes[output], std::move(chances)));
  }
  return columns;
}

}  // namespace assay::boosting
