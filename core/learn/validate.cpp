#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/stored_checks.h"
#include "core/learn/model.h"

namespace assay::learn {
namespace {

using stored::require;

template <class Number>
bool all_finite(const std::vector<Number>& numbers) {
  return std::ranges::all_of(numbers, [](Number number) { return std::isfinite(number); });
}

void validate_input(const Input& input, const Encoding& encoding) {
  require(input.column < encoding.columns.size(), "column of a model's input");
  const SourceColumn& column = encoding.columns[input.column];
  const bool reads_levels = input.is_category() || input.reading == Reading::LevelCount;
  require(reads_levels == (column.type == ColumnType::Category), "type of a model's input");
  require(input.cuts.size() <= most_bins - 2 && all_finite(input.cuts) && std::ranges::is_sorted(input.cuts), "bins");
  require(
      input.level_count <= most_bins - 2 && std::size_t{input.first_level} + input.level_count <= column.levels.size(),
      "levels of a model's input");
  require(std::isfinite(input.centre) && std::isfinite(input.scale) && input.scale > 0, "scale of a model's input");
}

void validate_encoding(const Encoding& encoding) {
  for (const SourceColumn& column : encoding.columns) {
    require(column.levels.size() == column.counts.size(), "levels of a model's column");
  }
  std::size_t columns_read = 0;
  for (const Input& input : encoding.inputs) {
    validate_input(input, encoding);
    if (input.column == columns_read) ++columns_read;
    require(input.column + 1 == columns_read, "order of a model's inputs");
  }
  require(columns_read == encoding.columns.size(), "inputs of a model");
}

void validate_tree(const Tree& tree, std::size_t inputs) {
  const std::size_t size = tree.size();
  require(size > 0 && tree.inputs.size() == size && tree.rules.size() == size && tree.values.size() == size &&
              tree.covers.size() == size,
          "size of a tree");
  require(all_finite(tree.values) && all_finite(tree.covers) && std::ranges::min(tree.covers) > 0, "values of a tree");
  const std::size_t rules = Tree::first_set + tree.sets.size() / Tree::set_words;
  std::vector<int> depths(size);
  for (std::size_t node = 0; node < size; ++node) {
    require(node == 0 || depths[node] > 0, "shape of a tree");
    if (tree.is_leaf(node)) continue;
    require(tree.left(node) > node && tree.left(node) + 1 < size && depths[node] < deepest_tree, "branch of a tree");
    for (const std::size_t child : {tree.left(node), tree.right(node)}) {
      require(std::exchange(depths[child], depths[node] + 1) == 0, "shape of a tree");
    }
    require(tree.inputs[node] < inputs && tree.rules[node] < rules, "split of a tree");
  }
}

void validate_term(const LinearTerm& term, std::size_t inputs) {
  require(term.input < inputs && std::isfinite(term.offset) && std::isfinite(term.slope) && term.low <= 0 &&
              term.high >= 0 && all_finite(term.effects),
          "linear term");
}

void validate_kernel(const Kernel& kernel, std::size_t inputs, std::size_t outputs) {
  require(!kernel.axes.empty() && kernel.weights.size() == outputs, "size of a kernel");
  require((kernel.cosines.empty() || kernel.cosines.size() == kernel.axes.size() * kernel.axes.size()) &&
              all_finite(kernel.cosines),
          "angles of a kernel");
  for (const KernelAxis& axis : kernel.axes) {
    require(axis.input < inputs && axis.places.size() == kernel.landmarks() && all_finite(axis.places) &&
                all_finite<float>({axis.centre, axis.spread, axis.stretch}) && axis.spread > 0,
            "axis of a kernel");
  }
  for (const std::vector<double>& weights : kernel.weights) {
    require(weights.size() == kernel.landmarks() && all_finite(weights), "weights of a kernel");
  }
}

}  // namespace

void validate(const Model& model) {
  validate_encoding(model.encoding);
  const std::size_t inputs = model.encoding.inputs.size();
  const Ensemble& ensemble = model.ensemble;
  require(ensemble.loss == Loss::Softmax ? !ensemble.outputs.empty() : ensemble.outputs.size() == 1,
          "outputs of a model");
  for (const Output& output : ensemble.outputs) {
    require(std::isfinite(output.baseline), "baseline of a model");
    for (const Tree& tree : output.trees) validate_tree(tree, inputs);
    for (const LinearTerm& term : output.linear) validate_term(term, inputs);
  }
  for (const Kernel& kernel : ensemble.kernels) validate_kernel(kernel, inputs, ensemble.outputs.size());
  const Background& background = model.background;
  require((background.rows > 0 || ensemble.kernels.empty()) && background.bins.size() == background.rows * inputs &&
              background.numbers.size() == background.bins.size() && all_finite(background.numbers),
          "background of a model");
}

}  // namespace assay::learn
