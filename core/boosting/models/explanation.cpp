#include "core/boosting/models/explanation.h"

#include <algorithm>

#include "core/evaluate/explaining.h"
#include "core/learn/sampling.h"

namespace assay::boosting {
namespace {

std::size_t affordable_rows(const learn::Model& model) {
  constexpr double core_seconds = 2;
  constexpr double most_stored_values = 500'000;
  const auto row_values = static_cast<double>(model.ensemble.outputs.size() * model.encoding.columns.size());
  return static_cast<std::size_t>(std::clamp(
      std::min(core_seconds / learn::contribution_cost(model), most_stored_values / row_values), 128.0, 2000.0));
}

}  // namespace

learn::Contributions explain_rows(const learn::Model& model, const Table& table, std::span<const Row> rows,
                                  const Progress& progress) {
  std::vector<Column> columns;
  for (const learn::SourceColumn& column : model.encoding.columns) {
    columns.push_back(table.column(column.name).take(rows));
  }
  const learn::Features features(model.encoding, Table(std::move(columns)), progress.silent());
  return model.explain(features, all_rows(rows.size()), progress);
}

Explanation explain_sample(const learn::Model& model, const Table& table, std::span<const Row> rows,
                           std::span<const double> weights, int seed, const Progress& progress) {
  Explanation explanation{
      .rows = learn::spread_sample(rows, affordable_rows(model), Random(static_cast<std::uint64_t>(seed)))};
  learn::Contributions found = explain_rows(model, table, explanation.rows, progress);

  std::vector<double> sample_weights;
  for (const Row row : explanation.rows) sample_weights.push_back(weights.empty() ? 1 : weights[row]);
  explanation.importance = evaluate::importances_of(found, sample_weights);
  explanation.baselines = std::move(found.baselines);
  explanation.values = std::move(found.values);
  return explanation;
}

}  // namespace assay::boosting
