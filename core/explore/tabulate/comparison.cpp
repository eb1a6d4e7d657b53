#include "core/explore/tabulate/comparison.h"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <numeric>

#include "core/table/column.h"

namespace assay::explore {
namespace {

/// One side of a table of counts, whose classes can be pooled.
class PooledSide {
 public:
  explicit PooledSide(std::vector<double> sizes) : sizes_(std::move(sizes)), pool_of_(all_rows(sizes_.size())) {}

  double count() const { return static_cast<double>(std::ssize(sizes_) - std::ranges::count(sizes_, 0.0)); }
  double smallest() const { return sizes_[smallest_but(no_row)]; }
  const std::vector<double>& sizes() const { return sizes_; }
  Row pool_of(std::size_t own) const { return pool_of_[own]; }

  void pool_smallest_two() {
    const Row first = smallest_but(no_row);
    const Row second = smallest_but(first);
    sizes_[second] += std::exchange(sizes_[first], 0);
    std::ranges::replace(pool_of_, first, second);
  }

 private:
  Row smallest_but(Row passed) const {
    Row found = no_row;
    for (Row i = 0; i < sizes_.size(); ++i) {
      if (i != passed && sizes_[i] > 0 && (found == no_row || sizes_[i] < sizes_[found])) found = i;
    }
    return found;
  }

  std::vector<double> sizes_;
  Rows pool_of_;
};

}  // namespace

Comparison compare_counts(std::span<const double> counts, std::size_t width, double design_effect) {
  std::vector<double> line_sizes(counts.size() / width);
  std::vector<double> column_sizes(width);
  for (std::size_t at = 0; at < counts.size(); ++at) {
    line_sizes[at / width] += counts[at];
    column_sizes[at % width] += counts[at];
  }
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  PooledSide lines(line_sizes);
  PooledSide columns(column_sizes);
  if (lines.count() < 2 || columns.count() < 2) return {};
  const auto least_expected = [&] { return lines.smallest() * columns.smallest() / total; };
  while (least_expected() < 2 && std::max(lines.count(), columns.count()) > 2) {
    const bool pools_lines = columns.count() == 2 || (lines.count() > 2 && lines.smallest() < columns.smallest());
    (pools_lines ? lines : columns).pool_smallest_two();
  }
  if (least_expected() < 1) return {};

  std::vector<double> pooled(counts.size());
  for (std::size_t at = 0; at < counts.size(); ++at) {
    pooled[lines.pool_of(at / width) * width + columns.pool_of(at % width)] += counts[at];
  }
  double statistic = 0;
  for (std::size_t at = 0; at < pooled.size(); ++at) {
    const double expected = lines.sizes()[at / width] * columns.sizes()[at % width] / total;
    if (expected > 0) statistic += (pooled[at] - expected) * (pooled[at] - expected) / expected;
  }
  const double freedom = (lines.count() - 1) * (columns.count() - 1);
  const double beyond_chance = std::max(0.0, statistic - design_effect * freedom);
  const double fewer = std::min(lines.count(), columns.count()) - 1;
  return {chi_squared_tail(statistic * (total - 1) / total / design_effect, freedom),
          std::sqrt(beyond_chance / (total * fewer - freedom))};
}

Comparison compare_means(std::vector<Moments> groups, double design_effect) {
  std::erase_if(groups, [](const Moments& group) { return group.count == 0; });
  Moments all;
  double within = 0;
  for (const Moments& group : groups) {
    all.merge(group);
    within += group.squares;
  }
  const auto count = static_cast<double>(groups.size());
  if (count < 2 || all.count < count + 2 || !(all.squares > 0) || !std::isfinite(all.squares)) return {};
  const double between = std::max(0.0, 1 - within / all.squares);
  const double pooled = within / all.squares / (all.count - count);
  if (!(pooled > 1e-100)) return {0, 1};

  // The degrees of freedom are Mehrotra's (1997).
  double expected = 0;
  double noise = 0;
  double fourths = 0;
  double weighted = 0;
  for (const Moments& group : groups) {
    constexpr double fewest_for_a_spread = 5;
    const bool has_own = group.count >= fewest_for_a_spread;
    const double spread = has_own ? group.variance() / all.squares : pooled;
    const double share = group.count / all.count;
    expected += (1 - share) * spread;
    noise += std::pow((1 - share) * spread, 2) / (has_own ? group.count - 1 : (all.count - count) / count);
    fourths += (1 - 2 * share) * spread * spread;
    weighted += share * spread;
  }
  const double upper = std::max(1.0, expected * expected / (fourths + weighted * weighted));
  const double lower = std::max(1.0, expected * expected / noise / design_effect);
  const double ratio = between / expected / design_effect;
  return {boost::math::ibeta(lower / 2, upper / 2, lower / (lower + upper * ratio)),
          std::sqrt(std::max(0.0, between - design_effect * (count - 1) * pooled))};
}

}  // namespace assay::explore
