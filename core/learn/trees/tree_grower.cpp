// Histogram trees, grown leaf by leaf (Ke and others 2017).

#include "core/learn/trees/tree_grower.h"

#include <algorithm>
#include <limits>

#include "core/base/parallel.h"
#include "core/learn/trees/quantiser.h"
#include "core/learn/trees/splitter.h"

namespace assay::learn {

class TreeGrower::Growth {
 public:
  explicit Growth(const BinMatrix& bins) : bins_(bins), splitter_(bins), packed_(bins.rows()) {}

  Tree grow(std::span<const float> gradients, std::span<const float> hessians, std::span<const Row> rows,
            const TreeLimits& limits, Random& random) {
    limits_ = limits;
    limits_.depth = std::min(limits.depth, deepest_tree);
    splitter_.reset();
    rows_.reset(rows);
    units_ = quantise(gradients, hessians, rows_, packed_);
    tree_ = {};
    nodes_.clear();
    add_node({.total = units_.total, .rows = rows.size(), .value = rows.empty() ? 0 : newton_step(units_.total)});
    if (can_split(0)) {
      nodes_[0].histogram = take_histogram();
      sweep(0, &nodes_[0].histogram, [&](std::size_t chunk, Rows&) { return rows_.of(0, chunk); });
      find_split(0, random);
    }
    while (has_room()) {
      const auto best = std::ranges::max_element(nodes_, {}, [](const Node& node) { return node.split.gain; });
      if (best->split.gain <= 0) break;
      split_node(best - nodes_.begin(), random);
    }
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      release(nodes_[node].histogram);
      tree_.values.push_back(tree_.is_leaf(node) ? nodes_[node].value : 0);
      tree_.covers.push_back(static_cast<float>(std::max<std::size_t>(nodes_[node].rows, 1)));
    }
    return tree_;
  }

  double gain_at(std::size_t node) const { return nodes_[node].gain; }

 private:
  struct Node {
    Packed total = 0;
    std::size_t rows = 0;
    int depth = 0;
    double value = 0;
    double low = -std::numeric_limits<double>::infinity();  ///< monotone constraints hold the value between these
    double high = std::numeric_limits<double>::infinity();
    double gain = 0;  ///< of the split once it is made
    Split split;      ///< while it waits to be made
    Histogram histogram;
  };

  /// One thread's buffers.
  struct Lane {
    Histogram histogram;
    Rows spare;
  };

  void add_node(Node node) {
    nodes_.push_back(std::move(node));
    tree_.lefts.push_back(0);
    tree_.inputs.push_back(0);
    tree_.rules.push_back(0);
  }

  bool has_room() const { return std::ssize(nodes_) / 2 + 1 < limits_.leaves; }

  bool can_split(std::size_t node) const {
    return has_room() && nodes_[node].depth < limits_.depth &&
           static_cast<double>(nodes_[node].rows) >= 2 * std::max(1.0, limits_.min_leaf_rows);
  }

  double newton_step(Packed sum) const {
    return -gradient_of(sum) * units_.gradient_unit / (hessian_of(sum) * units_.hessian_unit + limits_.l2);
  }

  Histogram take_histogram() {
    if (unused_.empty()) return Histogram(splitter_.offsets().back());
    Histogram histogram = std::move(unused_.back());
    unused_.pop_back();
    std::ranges::fill(histogram, 0);
    return histogram;
  }

  void release(Histogram& histogram) {
    if (!histogram.empty()) unused_.push_back(std::exchange(histogram, {}));
  }

  /// Calls `rows_from` for each chunk of a node, and adds the rows that it returns to the histogram, if there is one.
  template <class RowsFrom>
  void sweep(std::size_t node, Histogram* histogram, RowsFrom rows_from) {
    constexpr std::size_t rows_worth_a_thread = 2'048;
    const std::size_t useful = std::min(rows_.chunks(), 1 + nodes_[node].rows / rows_worth_a_thread);
    const std::size_t lanes = useful > 1 ? std::min(useful, thread_count()) : 1;
    if (lanes_.size() < lanes) lanes_.resize(lanes);
    parallel_for(lanes, [&](std::size_t lane) {
      Histogram* sums = lane == 0 || histogram == nullptr ? histogram : &lanes_[lane].histogram;
      if (sums != histogram) sums->assign(histogram->size(), 0);
      for (std::size_t chunk = rows_.chunks() * lane / lanes; chunk < rows_.chunks() * (lane + 1) / lanes; ++chunk) {
        const std::span<const Row> rows = rows_from(chunk, lanes_[lane].spare);
        if (sums != nullptr) add_rows(*sums, splitter_.offsets(), bins_, rows, packed_.data());
      }
    });
    for (std::size_t lane = 1; histogram != nullptr && lane < lanes; ++lane) {
      add_histogram(*histogram, lanes_[lane].histogram);
    }
  }

  void find_split(std::size_t index, Random& random) {
    Node& node = nodes_[index];
    if (can_split(index)) {
      // The least penalty keeps the scan from dividing by zero, and the greatest keeps its products finite.
      const NodeSums sums{.total = node.total,
                          .row_hessian = static_cast<float>(hessian_of(node.total)) / static_cast<float>(node.rows),
                          .l2 = static_cast<float>(std::clamp(limits_.l2 / units_.hessian_unit, 1e-3, 1e15)),
                          .chance_gain = static_cast<float>(units_.chance_gain)};
      node.split = splitter_.best_split(node.histogram, sums, limits_, random);
    }
    if (node.split.gain <= 0) release(node.histogram);
  }

  void record_split(std::size_t node, const Split& split) {
    tree_.lefts[node] = static_cast<std::uint32_t>(nodes_.size());
    tree_.inputs[node] = split.input;
    tree_.rules[node] = split.rule;
    if (split.rule == Tree::first_set) {
      tree_.rules[node] += static_cast<std::uint32_t>(tree_.sets.size() / Tree::set_words);
      append(tree_.sets, split.set);
    }
    nodes_[node].gain = split.gain * units_.gradient_unit * units_.gradient_unit / units_.hessian_unit;
    for (const Packed total : {split.left, nodes_[node].total - split.left}) {
      add_node({.total = total, .depth = nodes_[node].depth + 1});
    }
    rows_.add_children();
  }

  void settle_children(std::size_t node) {
    const Node& parent = nodes_[node];
    for (const std::size_t index : {tree_.left(node), tree_.right(node)}) {
      Node& child = nodes_[index];
      child.rows = rows_.count(index);
      child.low = parent.low;
      child.high = parent.high;
      child.value = std::clamp(newton_step(child.total), child.low, child.high);
    }
    const int direction = limits_.monotone.empty() ? 0 : limits_.monotone[tree_.inputs[node]];
    if (direction == 0) return;
    Node& lower = nodes_[direction > 0 ? tree_.left(node) : tree_.right(node)];
    Node& upper = nodes_[direction > 0 ? tree_.right(node) : tree_.left(node)];
    lower.high = upper.low = (lower.value + upper.value) / 2;
    lower.value = std::min(lower.value, lower.high);
    upper.value = std::max(upper.value, upper.low);
  }

  /// Only the smaller child's rows are added up: the other's histogram is what remains of the parent's.
  void split_node(std::size_t node, Random& random) {
    record_split(node, std::exchange(nodes_[node].split, {}));
    std::size_t smaller = tree_.left(node);
    std::size_t larger = tree_.right(node);
    if (hessian_of(nodes_[smaller].total) > hessian_of(nodes_[larger].total)) std::swap(smaller, larger);
    const bool goes_on = has_room() && nodes_[smaller].depth < limits_.depth;
    if (goes_on) nodes_[smaller].histogram = take_histogram();
    sweep(node, goes_on ? &nodes_[smaller].histogram : nullptr, [&](std::size_t chunk, Rows& spare) {
      rows_.split(tree_, node, chunk, bins_, spare);
      return rows_.of(smaller, chunk);
    });
    settle_children(node);
    nodes_[larger].histogram = std::exchange(nodes_[node].histogram, {});
    if (goes_on) subtract_histogram(nodes_[larger].histogram, nodes_[smaller].histogram);
    find_split(smaller, random);
    find_split(larger, random);
  }

  const BinMatrix& bins_;
  Splitter splitter_;
  Buffer<Packed> packed_;
  NodeRows rows_;
  std::vector<Lane> lanes_;
  std::vector<Histogram> unused_;

  TreeLimits limits_;
  Quantisation units_;
  Tree tree_;
  std::vector<Node> nodes_;
};

TreeGrower::TreeGrower(const BinMatrix& bins) : growth_(std::make_unique<Growth>(bins)) {}
TreeGrower::TreeGrower(TreeGrower&&) noexcept = default;
TreeGrower::~TreeGrower() = default;

Tree TreeGrower::grow(std::span<const float> gradients, std::span<const float> hessians, std::span<const Row> rows,
                      const TreeLimits& limits, Random& random) {
  return growth_->grow(gradients, hessians, rows, limits, random);
}

double TreeGrower::gain_at(std::size_t node) const { return growth_->gain_at(node); }

}  // namespace assay::learn
