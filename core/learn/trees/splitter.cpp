// Levels are split in the order of their means (Fisher 1958); random thresholds follow Geurts and others (2006).

#include "core/learn/trees/splitter.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/base/vectorised.h"
#include "core/learn/numeric/dense.h"

namespace assay::learn {
namespace {

/// A level is ordered as if it had this many more rows at the node's mean.
constexpr float level_prior_rows = 10;

/// Sorting levels by their gradient finds about this much gain in noise, for each level beyond two.
constexpr float chance_gain_of_a_level = 0.5F;

struct Search {
  NodeSums node;
  float min_hessian = 0;
  float gain_to_beat = 0;
  float direction = 0;       ///< of a monotone constraint
  Random* random = nullptr;  ///< to try one threshold at random, not all
};

/// The left side ends at index `last` of a list of running sums.
struct Cut {
  float gain = 0;
  std::size_t last = 0;
};

/// Running sums, with room to pad them to whole vectors.
constexpr int cut_lanes = 16;
using RunningSums = std::array<Packed, most_bins + cut_lanes>;

/// Each gain's lowest byte is replaced by its index, so that one vectorised maximum finds both. It reads whole vectors,
/// and so up to `cut_lanes` sums past the end.
ASSAY_VECTORISED Cut best_cut(const Packed* running, int begin, int end, Packed also_left, const Search& search) {
  const auto gradient = static_cast<float>(gradient_of(search.node.total));
  const auto hessian = static_cast<float>(hessian_of(search.node.total));
  const float l2 = search.node.l2;
  const float min_hessian = search.min_hessian;
  const float direction = search.direction;
  const float unsplit = gradient * gradient / (hessian + l2);
  const Packed total = search.node.total;
  std::int32_t best = 0;
  const int padded = (end - begin + cut_lanes - 1) / cut_lanes * cut_lanes;
  for (int i = begin; i < begin + padded; ++i) {
    const Packed left = running[i] + also_left;
    const auto left_g = static_cast<float>(gradient_of(left));
    const auto left_h = static_cast<float>(hessian_of(left));
    const auto right_g = static_cast<float>(gradient_of(total - left));
    const auto right_h = static_cast<float>(hessian_of(total - left));
    const float left_pull = left_g * (right_h + l2);
    const float right_pull = right_g * (left_h + l2);
    const float gain = (left_g * left_pull + right_g * right_pull) / ((left_h + l2) * (right_h + l2)) - unsplit;
    const bool allowed =
        (i < end) & (left_h >= min_hessian) & (right_h >= min_hessian) & (direction * (left_pull - right_pull) >= 0);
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
  RunningSums sums;
  std::fill_n(sums.begin() + values.size(), cut_lanes, 0);
  Packed sum = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < values.size(); ++i) sums[i] = sum += values[i];
  const std::span<const Packed> running(sums.data(), values.size());

  Cut cut = choose_cut(running, 0, search);
  const Cut with_blanks = blanks == 0 ? Cut{} : choose_cut(running, blanks, search);
  bool blanks_left = with_blanks.gain > cut.gain;
  if (blanks_left) cut = with_blanks;
  if (cut.gain <= search.gain_to_beat) return {};
  const Packed left = running[cut.last] + (blanks_left ? blanks : 0);
  if (blanks == 0) blanks_left = is_larger_side(left, search.node.total);

  // Between the two sides' rows, new values go to the nearer side. A split of blanks from the rest keeps them all.
  std::size_t gap_start = cut.last;
  while (cut.last + 1 < values.size() && gap_start > 0 && values[gap_start] == 0) --gap_start;
  const auto threshold = static_cast<std::uint32_t>(1 + (gap_start + cut.last) / 2);
  return {.gain = cut.gain, .rule = threshold + (blanks_left ? Tree::blanks_left : 0), .left = left};
}

/// For each bin of a category, an integer in the order of its mean gradient. The lowest byte is the bin, so no two are
/// equal.
using LevelKeys = std::array<std::int32_t, most_bins>;
constexpr std::int32_t rare_key = std::numeric_limits<std::int32_t>::max();

[[gnu::always_inline]] inline std::int32_t level_key(Packed sum, const NodeSums& node, std::int32_t bin) {
  const float mean = static_cast<float>(gradient_of(node.total)) / static_cast<float>(hessian_of(node.total));
  const auto hessian = static_cast<float>(hessian_of(sum));
  const auto bits = std::bit_cast<std::int32_t>((static_cast<float>(gradient_of(sum)) - mean * hessian) /
                                                (hessian + level_prior_rows * node.row_hessian));
  return ((bits ^ ((bits >> 31) & rare_key)) & ~255) | bin;
}

/// Returns the sum of the bins with a Hessian below `rare`, which get `rare_key`.
ASSAY_VECTORISED Packed key_levels(std::span<const Packed> bins, NodeSums node, float rare,
                                   LevelKeys& __restrict keys) {
  Packed pooled = 0;
  for (int bin = 0; bin < static_cast<int>(bins.size()); ++bin) {
    const bool is_rare = static_cast<float>(hessian_of(bins[bin])) < rare;
    const std::int32_t key = level_key(bins[bin], node, bin);
    pooled += bins[bin] & -static_cast<Packed>(is_rare);
    keys[bin] = is_rare ? rare_key : key;
  }
  return pooled;
}

/// Moves the keys that are not rare to the front, and counts them. A branch for each would often be mispredicted.
std::size_t drop_rare_keys(LevelKeys& keys, std::size_t bins) {
  std::size_t count = 0;
#pragma GCC unroll 4
  for (const std::int32_t key : std::span(keys).first(bins)) {
    keys[count] = key;
    count += static_cast<std::size_t>(key != rare_key);
  }
  return count;
}

/// For so few, counting the lower keys in vectors beats a sort and its branches.
ASSAY_VECTORISED void sort_bins(LevelKeys& keys, std::size_t count, std::array<Bin, most_bins>& __restrict order) {
  constexpr std::size_t lanes = 32;
  std::fill(keys.begin() + count, keys.begin() + round_up(count, lanes), 0);
  for (std::size_t first = 0; first < count; first += lanes) {
    std::array<std::int32_t, lanes> lower{};
    for (std::size_t other = 0; other < count; ++other) {
      // Unrolled, it would no longer be vectorised.
#pragma GCC unroll 1
      for (std::size_t i = 0; i < lanes; ++i) lower[i] += keys[other] < keys[first + i] ? 1 : 0;
    }
    for (std::size_t i = 0; i < std::min(lanes, count - first); ++i)
      order[lower[i]] = static_cast<Bin>(keys[first + i]);
  }
}

/// Orders the levels by their mean gradient, and cuts that order. Levels with hardly any rows here move as one.
Split split_levels(std::span<const Packed> bins, const Search& search) {
  const NodeSums& node = search.node;
  LevelKeys keys;
  const Packed pooled = key_levels(bins, node, std::min(search.min_hessian, 2.5F * node.row_hessian), keys);
  // The pool goes by the name of its first bin.
  const std::size_t pool = std::find(keys.begin(), keys.begin() + std::ssize(bins), rare_key) - keys.begin();
  if (pooled != 0) keys[pool] = level_key(pooled, node, static_cast<std::int32_t>(pool));
  const std::size_t count = drop_rare_keys(keys, bins.size());
  if (count < 2) return {};
  std::array<Bin, most_bins> order;
  sort_bins(keys, count, order);

  RunningSums running;
  std::fill_n(running.begin() + count, cut_lanes, 0);
  Packed sum = 0;
  for (std::size_t i = 0; i < count; ++i) running[i] = sum += order[i] == pool ? pooled : bins[order[i]];
  const Cut cut = choose_cut({running.data(), count}, 0, search);
  const float gain = cut.gain - chance_gain_of_a_level * node.chance_gain * static_cast<float>(count - 2);
  if (gain <= search.gain_to_beat) return {};

  Split split{.gain = gain, .rule = Tree::first_set, .left = running[cut.last]};
  bool others_left = is_larger_side(split.left, node.total);
  for (std::size_t i = 0; i < count; ++i) {
    if (order[i] == pool) others_left = i <= cut.last;
  }
  split.set.fill(others_left ? ~std::uint64_t{0} : 0);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t bin = order[i];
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
      search.gain_to_beat = best.gain;
    }
  }
  return best;
}

}  // namespace assay::learn
