// A forest of honest trees (Wager and Athey 2018).

#include "core/uplift/models/forest.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/learn/trees/tree_grower.h"
#include "core/uplift/models/honest_tree.h"

namespace assay::uplift {
namespace {

constexpr int default_trees = 60;
constexpr int default_depth = 6;
constexpr double default_feature_share = 0.7;
constexpr double most_rows_in_a_tree = 1'000'000;
constexpr std::size_t trees_to_a_grower = 5;

/// Each node's effect on the measuring rows, drawn towards its parent's as if by `prior_rows` more rows.
std::vector<double> measured_effects(const learn::Tree& tree, std::span<const std::uint32_t> leaves,
                                     std::span<const Row> rows, const Residuals& residuals, double prior_rows) {
  std::vector<double> products(tree.size());
  std::vector<double> weights(tree.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    products[leaves[i]] += residuals.products[rows[i]];
    weights[leaves[i]] += residuals.weights[rows[i]];
  }
  for (std::size_t node = tree.size(); node-- > 0;) {
    if (tree.is_leaf(node)) continue;
    products[node] = products[tree.left(node)] + products[tree.right(node)];
    weights[node] = weights[tree.left(node)] + weights[tree.right(node)];
  }
  std::vector<double> effects(tree.size(), residuals.effect);
  for (std::size_t node = 0; node < tree.size(); ++node) {
    effects[node] = (products[node] + prior_rows * effects[node]) / (weights[node] + prior_rows);
    if (!tree.is_leaf(node)) effects[tree.left(node)] = effects[tree.right(node)] = effects[node];
  }
  return effects;
}

learn::TreeLimits forest_limits(const Training& training, const Settings& settings) {
  const int depth = settings.depth.value_or(default_depth);
  return {.leaves = 1 << std::min(depth, 12),
          .depth = depth,
          .min_leaf_rows = static_cast<double>(training.smallest_leaf()),
          .column_share = settings.feature_share.value_or(default_feature_share)};
}

}  // namespace

Scorer fit_forest(Training& training, const learn::Features& features, const Settings& settings) {
  const Residuals& residuals = training.residuals();
  const std::vector<float> gradients = effect_gradients(residuals);
  const learn::TreeLimits limits = forest_limits(training, settings);
  const double share = std::min(1.0, most_rows_in_a_tree / static_cast<double>(training.rows().size()));
  std::vector<learn::Tree> trees(static_cast<std::size_t>(settings.trees.value_or(default_trees)));
  parallel_blocks(trees.size(), trees_to_a_grower, [&](std::size_t begin, std::size_t end) {
    learn::TreeGrower grower(features.bins());
    for (std::size_t index = begin; index < end; ++index) {
      training.progress().check();
      Random random(static_cast<std::uint64_t>(settings.seed), index);
      const Halves halves = draw_halves(training, share, random);
      learn::Tree& tree = trees[index] = grower.grow(gradients, residuals.weights, halves.shaping, limits, random);
      const std::vector<double> effects =
          measured_effects(tree, learn::leaves_of(tree, features.bins(), halves.measuring), halves.measuring, residuals,
                           limits.min_leaf_rows);
      for (std::size_t node = 0; node < tree.size(); ++node) tree.values[node] = tree.is_leaf(node) ? effects[node] : 0;
    }
  });
  Scorer scorer;
  scorer.terms.push_back({.weight = 1 / static_cast<double>(trees.size())});
  scorer.terms.front().ensemble.outputs.push_back({.trees = std::move(trees)});
  return scorer;
}

}  // namespace assay::uplift
