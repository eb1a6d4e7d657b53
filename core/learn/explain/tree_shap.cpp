// Path-dependent TreeSHAP (Lundberg and others 2020).

#include "core/learn/explain/tree_shap.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "core/base/vectorised.h"

namespace assay::learn {
namespace {

using Lanes = TreeShap::Lanes;
using QuadraturePoints = std::span<const TreeShap::QuadraturePoint>;

/// Gauss-Legendre on [0, 1], which is exact below degree 2 × count. Newton's method finds each root.
std::vector<TreeShap::QuadraturePoint> quadrature_rule(std::size_t count) {
  constexpr int newton_steps = 8;
  const auto degree = static_cast<double>(count);
  std::vector<TreeShap::QuadraturePoint> points;
  for (std::size_t i = 0; i < count; ++i) {
    double x = std::cos(std::numbers::pi * (static_cast<double>(i) + 0.75) / (degree + 0.5));
    double slope = 0;
    for (int step = 0; step < newton_steps; ++step) {
      double value = 1;
      double before = 0;
      for (std::size_t order = 1; order <= count; ++order) {
        const auto k = static_cast<double>(order);
        before = std::exchange(value, ((2 * k - 1) * x * value - (k - 1) * before) / k);
      }
      slope = degree * (x * value - before) / (x * x - 1);
      x -= value / slope;
    }
    points.push_back({(1 + x) / 2, 1 / ((1 - x * x) * slope * slope)});
  }
  return points;
}

/// A step from a node to its child. For the node's column, a row either still follows the path, leaves it here, or
/// left it at an earlier split.
struct Branch {
  double share_before;
  double share;
  const Lanes& followed;
  const Lanes& follows;
};

const Lanes every_row = [] {
  Lanes ones;
  ones.fill(1);
  return ones;
}();

ASSAY_VECTORISED void route_lanes(const Tree& tree, std::size_t node, const Bin* bins, const Lanes& followed,
                                  Lanes& __restrict follows) {
  const std::uint32_t rule = tree.rules[node];
  if (rule >= Tree::first_set) {
    for (std::size_t i = 0; i < follows.size(); ++i) follows[i] = followed[i] * tree.goes_left(node, bins[i]);
    return;
  }
  const std::uint32_t lowest = rule >= Tree::blanks_left ? blank_bin : blank_bin + 1;
  const std::uint32_t highest = rule % Tree::blanks_left;
  for (std::size_t i = 0; i < follows.size(); ++i) {
    const double earlier = followed[i];
    follows[i] = ((bins[i] >= lowest) & (bins[i] <= highest)) ? earlier : 0;
  }
}

ASSAY_VECTORISED void take_other_side(const Lanes& followed, Lanes& __restrict follows) {
  for (std::size_t i = 0; i < follows.size(); ++i) follows[i] = followed[i] - follows[i];
}

/// Swaps the column's factor in each product for the child's, and multiplies by `scale`.
ASSAY_VECTORISED void descend_branch(const Branch& branch, QuadraturePoints points, double scale, const Lanes* products,
                                     Lanes* __restrict below) {
  const double left_earlier = scale * branch.share / branch.share_before;
  for (std::size_t point = 0; point < points.size(); ++point) {
    const double t = points[point].place;
    const double inverse = scale / (branch.share_before + (1 - branch.share_before) * t);
    const double stays = (branch.share + (1 - branch.share) * t) * inverse;
    const double leaves = branch.share * (1 - t) * inverse;
    for (std::size_t i = 0; i < TreeShap::batch_rows; ++i) {
      const double otherwise = branch.followed[i] > 0 ? leaves : left_earlier;
      below[point][i] = products[point][i] * (branch.follows[i] > 0 ? stays : otherwise);
    }
  }
}

/// Credits the column with what this branch changes of its part in the leaves below, and adds those leaves to `sums`.
ASSAY_VECTORISED void ascend_branch(const Branch& branch, QuadraturePoints points, const Lanes* below,
                                    Lanes* __restrict sums, Lanes& __restrict total) {
  const Lanes follows = branch.follows;
  Lanes left_here;
  for (std::size_t i = 0; i < TreeShap::batch_rows; ++i) left_here[i] = branch.followed[i] - follows[i];
  for (std::size_t point = 0; point < points.size(); ++point) {
    const auto [t, weight] = points[point];
    const double before = (1 - branch.share_before) / (branch.share_before + (1 - branch.share_before) * t);
    const double stays = weight * ((1 - branch.share) / (branch.share + (1 - branch.share) * t) - before);
    const double leaves = weight * (-1 / (1 - t) - before);
    for (std::size_t i = 0; i < TreeShap::batch_rows; ++i) {
      // A sum, and not a choice, which the compiler would make a branch.
      total[i] += below[point][i] * (follows[i] * stays + left_here[i] * leaves);
      sums[point][i] += below[point][i];
    }
  }
}

}  // namespace

TreeShap::TreeShap(const Features& features, std::span<const Row> rows)
    : encoding_(features.encoding()),
      bins_(encoding_.inputs.size()),
      totals_(encoding_.columns.size()),
      passages_(totals_.size()),
      on_path_(totals_.size()) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t input = 0; input < bins_.size(); ++input) bins_[input][i] = features.bins().row(rows[i])[input];
  }
}

void TreeShap::add(const Tree& tree) {
  if (tree.is_leaf(0)) return;
  const std::size_t count = (most_columns_below(tree, 0, 0) + 1) / 2;
  while (rules_.size() <= count) rules_.push_back(quadrature_rule(rules_.size()));
  points_ = rules_[count];
  for (Level& level : levels_) {
    level.products.resize(rules_.size());
    level.sums.resize(rules_.size());
  }
  std::fill_n(levels_[0].products.begin(), count, every_row);
  visit(tree, 0, 0);
}

std::size_t TreeShap::column_at(const Tree& tree, std::size_t node) const {
  return encoding_.inputs[tree.inputs[node]].column;
}

/// Counts those not yet on the path, and makes room for every depth that it reaches.
std::size_t TreeShap::most_columns_below(const Tree& tree, std::size_t node, std::size_t depth) {
  if (depth == levels_.size()) levels_.emplace_back();
  if (tree.is_leaf(node)) return 0;
  const std::size_t column = column_at(tree, node);
  const bool is_new = !on_path_[column];
  on_path_[column] = true;
  const std::size_t left = most_columns_below(tree, tree.left(node), depth + 1);
  const std::size_t right = most_columns_below(tree, tree.right(node), depth + 1);
  on_path_[column] = !is_new;
  return std::max(left, right) + (is_new ? 1 : 0);
}

void TreeShap::visit(const Tree& tree, std::size_t node, std::size_t depth) {
  Level& here = levels_[depth];
  Level& below = levels_[depth + 1];
  const std::size_t column = column_at(tree, node);
  const Passage before = passages_[column];
  const Lanes& followed = before.follows ? *before.follows : every_row;
  const double cover = static_cast<double>(tree.covers[tree.left(node)]) + tree.covers[tree.right(node)];

  std::fill_n(here.sums.begin(), points_.size(), Lanes{});
  route_lanes(tree, node, bins_[tree.inputs[node]].data(), followed, below.follows);
  for (const std::size_t child : {tree.left(node), tree.right(node)}) {
    if (child == tree.right(node)) take_other_side(followed, below.follows);
    const Branch branch{before.share, before.share * tree.covers[child] / cover, followed, below.follows};
    if (tree.is_leaf(child)) {
      descend_branch(branch, points_, tree.values[child], here.products.data(), below.sums.data());
    } else {
      descend_branch(branch, points_, 1, here.products.data(), below.products.data());
      passages_[column] = {branch.share, &below.follows};
      visit(tree, child, depth + 1);
    }
    ascend_branch(branch, points_, below.sums.data(), here.sums.data(), totals_[column]);
  }
  passages_[column] = before;
}

double expected_value(const Tree& tree) {
  std::vector<double> means = tree.values;
  for (std::size_t node = tree.size(); node-- > 0;) {
    if (tree.is_leaf(node)) continue;
    const double left = tree.covers[tree.left(node)];
    const double right = tree.covers[tree.right(node)];
    means[node] = (left * means[tree.left(node)] + right * means[tree.right(node)]) / (left + right);
  }
  return means[0];
}

}  // namespace assay::learn
