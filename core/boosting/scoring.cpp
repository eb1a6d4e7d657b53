#include "core/boosting/scoring.h"

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/boosting/deciding/reasons.h"
#include "core/boosting/models/ranges.h"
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

Scores score_rows(const Outcome& outcome, const Table& training, const Table& rows, const ScoreRequest& request,
                  const Progress& progress) {
  progress.report(0, "Scoring");
  const learn::Features features(outcome.model.encoding, rows, progress.silent());
  const std::vector<double> predicted = outcome.model.predict(features, all_rows(rows.rows()), progress);
  std::vector<Column> columns = prediction_columns(outcome, predicted);
  const double halfway = !request.reasons ? 1 : request.contributions ? 0.7 : 0;
  if (request.contributions) {
    append(columns,
           evaluate::contribution_columns(outcome.model, features, likeliest_outputs(predicted, outcome.outputs()), {},
                                          progress.part(0, halfway)));
  }
  append(columns, range_columns(outcome, rows, predicted, progress.silent()));
  if (request.reasons) {
    append(columns, reason_columns(reasons_of(outcome.model, training, rows, {}, progress.part(halfway, 1))));
  }
  return {Table(std::move(columns)), features.surprise_notes()};
}

std::string score_name(const Outcome& outcome, std::size_t output) {
  return outcome.task == evaluate::Task::Multiclass ? "probability_" + outcome.classes[output] : "prediction";
}

std::vector<Column> prediction_columns(const Outcome& outcome, const std::vector<double>& predicted) {
  if (outcome.task != evaluate::Task::Multiclass) return {Column::of_numbers("prediction", predicted)};
  const std::size_t classes = outcome.classes.size();
  std::vector<Column> columns{coded_column("prediction", likeliest_outputs(predicted, classes), outcome.classes)};
  for (std::size_t output = 0; output < classes; ++output) {
    std::vector<double> chances(predicted.size() / classes);
    for (std::size_t row = 0; row < chances.size(); ++row) chances[row] = predicted[row * classes + output];
    columns.push_back(Column::of_numbers(score_name(outcome, output), std::move(chances)));
  }
  return columns;
}

std::vector<double> predictions_in(const Outcome& outcome, const Table& scores, std::span<const Row> rows) {
  const std::size_t outputs = outcome.outputs();
  std::vector<double> predicted(rows.size() * outputs);
  for (std::size_t output = 0; output < outputs; ++output) {
    const std::span<const double> own = scores.column(score_name(outcome, output)).numbers();
    for (std::size_t i = 0; i < rows.size(); ++i) predicted[i * outputs + output] = own[rows[i]];
  }
  return predicted;
}

std::vector<Column> range_columns(const Outcome& outcome, const Table& rows, std::span<const double> predicted,
                                  const Progress& progress) {
  if (!outcome.ranges) return {};
  std::vector<double> lows;
  std::vector<double> highs;
  for (const Estimate& range : with_ranges(outcome, rows, predicted, progress)) {
    lows.push_back(range.low);
    highs.push_back(range.high);
  }
  return {Column::of_numbers("prediction_low", std::move(lows)),
          Column::of_numbers("prediction_high", std::move(highs))};
}

}  // namespace assay::boosting
