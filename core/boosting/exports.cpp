#include "core/boosting/exports.h"

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/boosting/input/problem.h"
#include "core/boosting/scoring.h"

namespace assay::boosting {
namespace {

bool was_fitted(const Outcome& outcome, const Table& table, Row row) {
  return !table.column(outcome.target).is_blank_at(row) &&
         (outcome.group.empty() || !table.column(outcome.group).is_blank_at(row)) &&
         (outcome.weight.empty() || carries_weight(table.column(outcome.weight).numbers()[row]));
}

Table training_scores(const Outcome& outcome, const Table& table, const Progress& progress) {
  enum Source : Code { OutOfSample, InSample, NotFitted };
  const std::size_t width = outcome.outputs();
  std::vector<double> predicted(table.rows() * width);
  const auto place = [&](const Rows& rows, const std::vector<double>& values) {
    for (std::size_t i = 0; i < rows.size(); ++i) std::copy_n(&values[i * width], width, &predicted[rows[i] * width]);
  };
  std::vector<Code> sources(table.rows(), InSample);
  if (outcome.evaluation) {
    place(outcome.evaluation->rows, outcome.evaluation->predictions.predicted);
    for (const Row row : outcome.evaluation->rows) sources[row] = OutOfSample;
  }
  Rows untested;
  for (Row row = 0; row < table.rows(); ++row) {
    if (sources[row] == OutOfSample) continue;
    untested.push_back(row);
    if (!was_fitted(outcome, table, row)) sources[row] = NotFitted;
  }
  if (!untested.empty()) {
    const learn::Features features(outcome.model.encoding, table, progress);
    place(untested, learn::predict(outcome.model.ensemble, features, untested, progress));
  }
  std::vector<Column> added = prediction_columns(outcome, predicted);
  added.push_back(
      coded_column("prediction_is", std::move(sources), {"out of sample", "in sample", "for a row set aside"}));
  return with_added(table, added);
}

Table importance_table(const Outcome& outcome) {
  std::vector<Column> columns{Column::of_texts("feature", outcome.model.encoding.names())};
  if (outcome.explanation) {
    for (const auto& [name, member] :
         {std::pair{"importance", &Estimate::value}, {"low", &Estimate::low}, {"high", &Estimate::high}}) {
      std::vector<double> numbers;
      for (const Estimate& estimate : outcome.explanation->importance) numbers.push_back(estimate.*member);
      columns.push_back(Column::of_numbers(name, std::move(numbers)));
    }
  }
  columns.push_back(Column::of_numbers("gain_share", outcome.history.gain_shares));
  return Table(std::move(columns));
}

}  // namespace

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const Progress& progress) {
  if (what == scores_export) return training_scores(outcome, table, progress);
  if (what == importance_export) return importance_table(outcome);
  refuse_unknown_export(what);
}

}  // namespace assay::boosting
