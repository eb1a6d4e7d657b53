#include "core/evaluate/explaining.h"

#include <algorithm>
#include <cmath>

namespace assay::evaluate {

std::vector<Estimate> importances_of(const learn::Contributions& contributions, std::span<const double> weights) {
  const std::size_t outputs = contributions.baselines.size();
  std::vector<Estimate> importances;
  for (std::size_t column = 0; column < contributions.columns; ++column) {
    std::vector<double> sizes(contributions.values.size() / contributions.columns / outputs);
    for (std::size_t i = 0; i < sizes.size() * outputs; ++i) {
      sizes[i / outputs] +=
          std::abs(contributions.values[i * contributions.columns + column]) / static_cast<double>(outputs);
    }
    importances.push_back(average(sizes, {.weights = weights}).positive_interval());
  }
  return importances;
}

std::vector<Column> contribution_columns(const Explainer& explain, const learn::Features& features,
                                         std::span<const Code> outputs, const ContributionNames& naming,
                                         const Progress& progress) {
  constexpr std::size_t batch_values = 1 << 21;
  constexpr std::size_t fewest_rows = 64;
  const Names names = features.encoding().names();
  const Rows rows = all_rows(features.rows());
  std::vector<double> baselines(rows.size());
  std::vector<std::vector<double>> parts(names.size(), baselines);
  // In batches, so that only the chosen output of each row is ever held for the whole table.
  for (std::size_t first = 0, count = fewest_rows; first < rows.size();) {
    progress.report(static_cast<double>(first) / static_cast<double>(rows.size()), "Explaining");
    const auto batch = std::span(rows).subspan(first, std::min(count, rows.size() - first));
    const learn::Contributions found = explain(batch);
    for (const Row row : batch) {
      const std::size_t output = outputs.empty() ? 0 : static_cast<std::size_t>(outputs[row]);
      baselines[row] = found.baselines[output];
      for (std::size_t i = 0; i < parts.size(); ++i) parts[i][row] = found.of(row - first, output)[i];
    }
    first += batch.size();
    count = std::clamp<std::size_t>(batch_values / (found.baselines.size() * names.size()), fewest_rows, 4096);
  }
  std::vector<Column> columns{Column::of_numbers(naming.baseline, std::move(baselines))};
  for (std::size_t i = 0; i < parts.size(); ++i)
    columns.push_back(Column::of_numbers(naming.prefix + "_" + names[i], std::move(parts[i])));
  return columns;
}

}  // namespace assay::evaluate
