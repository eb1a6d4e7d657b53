#include "core/boosting/exports.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/boosting/input/problem.h"
#include "core/boosting/models/explanation.h"

namespace assay::boosting {
namespace {

/// Without the levels that no row has.
Column coded_column(std::string name, std::vector<Code> codes, Names levels) {
  const Rows rows = all_rows(codes.size());
  return Column::of_codes(std::move(name), std::move(codes), std::move(levels)).take(rows);
}

std::vector<Code> likeliest_outputs(std::span<const double> predicted, std::size_t outputs) {
  std::vector<Code> codes(predicted.size() / outputs);
  for (std::size_t row = 0; row < codes.size(); ++row) {
    const std::span<const double> own = predicted.subspan(row * outputs, outputs);
    codes[row] = static_cast<Code>(std::ranges::max_element(own) - own.begin());
  }
  return codes;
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

bool was_fitted(const Outcome& outcome, const Table& table, Row row) {
  return !table.column(outcome.target).is_blank_at(row) &&
         (outcome.group.empty() || !table.column(outcome.group).is_blank_at(row)) &&
         (outcome.weight.empty() || carries_weight(table.column(outcome.weight).numbers()[row]));
}

Table with_added(Table table, const std::vector<Column>& added) {
  for (const Column& column : added) {
    std::string name = column.name();
    for (int copy = 2; table.find(name); ++copy) name = fmt::format("{}_{}", column.name(), copy);
    table = table.with(column.renamed(name));
  }
  return table;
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

Scores score_table(const Outcome& outcome, const Table& rows, bool contributions, const Progress& progress) {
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

Table export_table(const std::string& what, const Outcome& outcome, const Table& table, const Progress& progress) {
  if (what == "scores") return training_scores(outcome, table, progress);
  if (what == "importance") return importance_table(outcome);
  refuse("Boosting has no export called {}. It has “scores” and “importance”.", in_quotes(what));
}

}  // namespace assay::boosting
