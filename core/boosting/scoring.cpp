#include "core/boosting/scoring.h"

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/evaluate/explaining.h"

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

}  // namespace

Scores score_rows(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress) {
  progress.report(0, "Scoring");
  const learn::Features features(outcome.model.encoding, rows, progress.silent());
  const std::vector<double> predicted = outcome.model.predict(features, all_rows(rows.rows()), progress);
  std::vector<Column> columns = prediction_columns(outcome, predicted);
  if (contributions) {
    append(columns, evaluate::contribution_columns(outcome.model, features,
                                                   likeliest_outputs(predicted, outcome.outputs()), {}, progress));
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
