// Levels are split in the order of their means (Fisher 1958); random thresholds follow Geurts and others (2006).

#include "core/learn/trees/splitter.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/base/vectorised.h"

namespace assay::learn {
namespace {

/// A level is ordered as if it had this many more rows at the node's mean.
constexpr float level_prior_rows = 10;

/// Sorting levels by their gradient finds about this much gain in noise, for each level beyond two.
constexpr float chance_gain_of_a_level = 0.5F;

struct Search {
  NodeSums node;
  float min_hessian = 0;
  float direction = 0;       ///< of a monotone constraint
  Random* random = nullptr;  ///< to try one threshold at random, not all
};

/// The left side ends at index `last` of a list of running sums.
struct Cut {
  float gain = 0;
  std::size_t last = 0;
};

/// Each gain's lowest byte is replaced by its index, so that one vectorised maximum finds both.
ASSAY_VECTORISED Cut best_cut(const Packed* running, int begin, int end, Packed also_left, const Search& search) {
  const auto gradient = static_cast<float>(gradient_of(search.node.total));
  const auto hessian = static_cast<float>(hessian_of(search.node.total));
  const float l2 = search.node.l2;
  const float min_hessian = search.min_hessian;
  const float direction = search.direction;
  const float unsplit = gradient * gradient / (hessian + l2);
  const Packed total = search.node.total;
  std::int32_t best = 0;
  for (int i = begin; i < end; ++i) {
    const Packed left = running[i] + also_left;
    const auto left_g = static_cast<float>(gradient_of(left));
    const auto left_h = static_cast<float>(hessian_of(left));
    const auto right_g = static_cast<float>(gradient_of(total - left));
    const auto right_h = static_cast<float>(hessian_of(total - left));
    const float left_pull = left_g * (right_h + l2);
    const float right_pull = right_g * (left_h + l2);
    const float gain = (left_g * left_pull + right_g * right_pull) / ((left_h + l2) * (right_h + l2)) - unsplit;
    const bool allowed =
        (left_h >= min_hessian) & (right_h >= min_hessian) & (direction * (left_pull - right_pull) >= 0);
    best = std::max(best, ((std::bit_cast<std::int32_t>(gain) & ~255) | i) & -static_cast<std::int32_t>(allowed));
  }
  return {std::bit_cast<float>(best & ~255), static_cast<std::size_t>(best & 255)};
}

Cut choose_cut(std::span<const Packed> running, Packed also_left, const Search& search) {
  if (search.random == nullptr) return best_cut(running.data(), 0, static_cast<int>(running.size()), also_left, search);
  const auto first_with = [&](float hessian) {
    const auto is_below = [&](Packed sum) { return static_cast<float>(hessian_of(sum + also_left)) < hessian; };
    return static_cast<int>(std::ranges::partition_point(running, is_below) - running.begin());
  };
  const int begin = first_with(search.min_hessian);
  const int end = first_with(static_cast<float>(hessian_of(search.node.total)) - search.min_hessian);
  if (begin >= end) return {};
  const int drawn = begin + static_cast<int>(search.random->below(end - begin));
  return best_cut(running.data(), drawn, drawn + 1, also_left, search);
}

bool is_larger_side(Packed side, Packed total) { return hessian_of(side) >= hessian_of(total - side); }

Split split_numbers(std::span<const Packed> bins, const Search& search) {
  const Packed blanks = bins[blank_bin];
  const std::span<const Packed> values = bins.subspan(1);
  std::array<Packed, most_bins> sums;
  Packed sum = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < values.size(); ++i) sums[i] = sum += values[i];
  const std::span<const Packed> running(sums.data(), values.size());

  Cut cut = choose_cut(running, 0, search);
  const Cut with_blanks = blanks == 0 ? Cut{} : choose_cut(running, blanks, search);
  bool blanks_left = with_blanks.gain > cut.gain;
  if (blanks_left) cut = with_blanks;
  if (cut.gain <= 0) return {};
  const Packed left = running[cut.last] + (blanks_left ? blanks : 0);
  if (blanks == 0) blanks_left = is_larger_side(left, search.node.total);

  // Between the two sides' rows, new values go to the nearer side. A split of blanks from the rest keeps them all.
  std::size_t gap_start = cut.last;
  while (cut.last + 1 < values.size() && gap_start > 0 && values[gap_start] == 0) --gap_start;
  const auto threshold = static_cast<std::uint32_t>(1 + (gap_start + cut.last) / 2);
  return {.gain = cut.gain, .rule = threshold + (blanks_left ? Tree::blanks_left : 0), .left = left};
}

/// Orders the levels by their mean gradient, and cuts that order. Levels with hardly any rows here move as one.
Split split_levels(std::span<const Packed> bins, const Search& search) {
  constexpr std::size_t pool = most_bins;
  const NodeSums& node = search.node;
  const float mean = static_cast<float>(gradient_of(node.total)) / static_cast<float>(hessian_of(node.total));
  const float rare = std::min(search.min_hessian, 2.5F * node.row_hessian);
  const auto lean = [&](Packed sum) {
    const auto hessian = static_cast<float>(hessian_of(sum));
    return (static_cast<float>(gradient_of(sum)) - mean * hessian) / (hessian + level_prior_rows * node.row_hessian);
  };
  struct Level {
    float lean;
    std::uint32_t bin;
  };
  std::array<Level, most_bins> order;
  std::size_t count = 0;
  Packed pooled = 0;
  for (std::uint32_t bin = 0; bin < bins.size(); ++bin) {
    if (static_cast<float>(hessian_of(bins[bin])) < rare) {
      pooled += bins[bin];
    } else {
      order[count++] = {lean(bins[bin]), bin};
    }
  }
  if (pooled != 0) order[count++] = {lean(pooled), pool};
  if (count < 2) return {};
  std::sort(order.begin(), order.begin() + count,
            [](Level a, Level b) { return a.lean != b.lean ? a.lean < b.lean : a.bin < b.bin; });

  std::array<Packed, most_bins> running;
  Packed sum = 0;
  for (std::size_t i = 0; i < count; ++i) running[i] = sum += order[i].bin == pool ? pooled : bins[order[i].bin];
  const Cut cut = choose_cut({running.data(), count}, 0, search);
  const float gain = cut.gain - chance_gain_of_a_level * node.chance_gain * static_cast<float>(count - 2);
  if (gain <= 0) return {};

  Split split{.gain = gain, .rule = Tree::first_set, .left = running[cut.last]};
  bool others_left = is_larger_side(split.left, node.total);
  for (std::size_t i = 0; i < count; ++i) {
    if (order[i].bin == pool) others_left = i <= cut.last;
  }
  split.set.fill(others_left ? ~std::uint64_t{0} : 0);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t bin = order[i].bin;
    if (bin != pool && (i <= cut.last) != others_left) split.set[bin / 64] ^= std::uint64_t{1} << (bin % 64);
  }
  return split;
}

}  // namespace

Splitter::Splitter(const BinMatrix& bins)
    : shapes_(bins.shapes()), offsets_(histogram_offsets(bins)), draw_order_(bins.width()) {}

void Splitter::reset() { std::iota(draw_order_.begin(), draw_order_.end(), 0); }

Split Splitter::best_split(const Histogram& histogram, const NodeSums& node, const TreeLimits& limits, Random& random) {
  // Half a row of slack, so that rounding never refuses a side with exactly the least rows.
  Search search{.node = node,
                .min_hessian = std::max(1.F, static_cast<float>(limits.min_leaf_rows - 0.5) * node.row_hessian),
                .random = limits.random_thresholds ? &random : nullptr};
  const std::size_t width = shapes_.size();
  const auto wanted = static_cast<std::size_t>(std::ceil(limits.column_share * static_cast<double>(width)));
  Split best;

  // Drawing goes on past the share until some input can split the node.
  for (std::size_t drawn = 0; drawn < width && (drawn < wanted || best.gain == 0); ++drawn) {
    if (wanted < width) std::swap(draw_order_[drawn], draw_order_[drawn + random.below(width - drawn)]);
    const std::uint32_t input = draw_order_[drawn];
    const std::span<const Packed> bins(histogram.data() + offsets_[input], shapes_[input].bins);
    search.direction = limits.monotone.empty() ? 0 : static_cast<float>(limits.monotone[input]);
    const Split split = shapes_[input].category ? split_levels(bins, search) : split_numbers(bins, search);
    if (split.gain > best.gain) {
      best = split;
      best.input = input;
    }
  }
  return best;
}

}  // namespace assay::learn
