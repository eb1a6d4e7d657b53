#include "core/learn/contributions.h"

#include "core/base/parallel.h"
#include "core/learn/explain/permutation_shap.h"
#include "core/learn/explain/tree_shap.h"

namespace assay::learn {
namespace {

/// Adds the trees and linear terms of one output for a batch of rows, whose values start at `values`.
void explain_batch(const Model& model, std::size_t output, const Features& features, std::span<const Row> rows,
                   std::span<double> values, const Progress& progress) {
  const Output& parts = model.ensemble.outputs[output];
  TreeShap trees(features, rows);
  for (const Tree& tree : parts.trees) {
    progress.check();
    trees.add(tree);
  }
  const std::size_t columns = model.encoding.columns.size();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::span<double> own = values.subspan((i * model.ensemble.outputs.size() + output) * columns, columns);
    for (std::size_t column = 0; column < columns; ++column) own[column] += trees.contribution(i, column);
    for (const LinearTerm& term : parts.linear) {
      own[model.encoding.inputs[term.input].column] += term.value(features.cell(rows[i], term.input));
    }
  }
}

}  // namespace

Contributions contributions(const Model& model, const Features& features, std::span<const Row> rows,
                            const Progress& progress) {
  const std::size_t outputs = model.ensemble.outputs.size();
  Contributions result{.columns = model.encoding.columns.size()};
  const std::size_t row_size = outputs * result.columns;
  result.values.resize(rows.size() * row_size);
  const std::span<double> values = result.values;

  for (std::size_t output = 0; output < outputs; ++output) {
    const Output& parts = model.ensemble.outputs[output];
    double& baseline = result.baselines.emplace_back(parts.baseline);
    for (const Tree& tree : parts.trees) baseline += expected_value(tree);
    parallel_blocks(rows.size(), TreeShap::batch_rows, [&](std::size_t begin, std::size_t end) {
      explain_batch(model, output, features, rows.subspan(begin, end - begin), values.subspan(begin * row_size),
                    progress);
    });
  }
  for (const Kernel& kernel : model.ensemble.kernels) {
    const PermutationShap shap(kernel, model);
    for (std::size_t output = 0; output < outputs; ++output) result.baselines[output] += shap.baseline(output);
    parallel_for(rows.size(), [&](std::size_t i) {
      progress.check();
      shap.add(features, rows[i], values.subspan(i * row_size, row_size));
    });
  }
  return result;
}

double contribution_cost(const Model& model) {
  constexpr double per_node = 4e-9;
  constexpr double per_multiplication = 2e-10;
  constexpr double per_column = 1e-8;
  const auto outputs = static_cast<double>(model.ensemble.outputs.size());
  double seconds = per_column * outputs * static_cast<double>(model.encoding.columns.size());
  for (const Output& output : model.ensemble.outputs) {
    for (const Tree& tree : output.trees) seconds += per_node * static_cast<double>(tree.size());
  }
  for (const Kernel& kernel : model.ensemble.kernels) {
    seconds += per_multiplication * (2 + outputs) * static_cast<double>(PermutationShap::work(kernel, model));
  }
  return seconds;
}

}  // namespace assay::learn
