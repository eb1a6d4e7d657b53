#include "core/explore/tabulate/summaries.h"

#include <algorithm>
#include <array>

#include "core/base/parallel.h"
#include "core/explore/distinct.h"
#include "core/explore/quantiles.h"

namespace assay::explore {
namespace {

/// The score interval of a Poisson count.
Estimate count_estimate(double count, double design_effect) {
  const double pull = z_95 * z_95 * design_effect / 2;
  const double half_width = std::sqrt(pull * (2 * count + pull));
  return {count, count + pull - half_width, count + pull + half_width};
}

Estimate rate_estimate(double hits, double trials, double design_effect) {
  Estimate estimate = rate_interval(hits / design_effect, trials / design_effect);
  estimate.value = hits / trials;
  return estimate;
}

Estimate mean_estimate(const Moments& group, double design_effect) {
  if (group.count < 2) return {.value = group.mean()};
  const double effective = group.count / design_effect;
  const double half_width = t_95(std::max(effective - 1, 1.0)) * std::sqrt(group.variance() / effective);
  return {group.mean(), group.mean() - half_width, group.mean() + half_width};
}

/// By the delta method.
Estimate share_of_sum(const Moments& part, const Moments& whole, double design_effect) {
  const double share = part.sum / whole.sum;
  const double rest = std::max(0.0, whole.squares_about_zero() - part.squares_about_zero());
  const double squares = (1 - share) * (1 - share) * part.squares_about_zero() + share * share * rest;
  return normal_interval(share, std::sqrt(design_effect * squares) / std::abs(whole.sum));
}

Estimate estimate_from_moments(const Moments& group, const Moments& whole, const Aggregate& aggregate,
                               double design_effect) {
  switch (aggregate.statistic) {
    case Statistic::Sum:  // as if the rows had come by chance, and so their number too
      return normal_interval(group.sum, std::sqrt(design_effect * group.squares_about_zero()));
    case Statistic::Mean:
      return mean_estimate(group, design_effect);
    case Statistic::Rate:
      return rate_estimate(group.sum, group.count, design_effect);
    case Statistic::Share:
      return aggregate.column.empty() ? rate_estimate(group.count, whole.count, design_effect)
                                      : share_of_sum(group, whole, design_effect);
    default:
      return count_estimate(group.count, design_effect);
  }
}

/// The interval lies between the two ranks that the sign test allows.
Estimate median_estimate(std::span<double> values, double design_effect) {
  const auto count = static_cast<double>(values.size());
  const double rank = std::round((count - z_95 * std::sqrt(count * design_effect)) / 2);
  if (rank < 1) return {.value = quantiles_in_place(values, std::array{0.5})[0]};
  const double tail = (rank - 1) / (count - 1);
  const std::vector<double> found = quantiles_in_place(values, std::array{tail, 0.5, 1 - tail});
  return {found[1], found[0], found[2]};
}

/// Tukey's whiskers reach the furthest values within one and a half boxes. Returns the median.
double fill_box(std::span<double> values, std::span<double> box) {
  const std::vector<double> quartiles = quantiles_in_place(values, std::array{0.25, 0.5, 0.75});
  const double reach = 1.5 * (quartiles[2] - quartiles[0]);
  double low = quartiles[0];
  double high = quartiles[2];
  for (const double value : values) {
    if (value >= quartiles[0] - reach) low = std::min(low, value);
    if (value <= quartiles[2] + reach) high = std::max(high, value);
  }
  std::ranges::copy(std::array{low, quartiles[0], quartiles[2], high}, box.begin());
  return quartiles[1];
}

double distinct_among(std::span<double> values) {
  constexpr std::size_t most_sorted = 500;
  if (values.size() > most_sorted) {
    const auto [min, max] = std::ranges::minmax(values);
    return static_cast<double>(count_distinct(values, min, max));
  }
  std::ranges::sort(values);
  return static_cast<double>(std::unique(values.begin(), values.end()) - values.begin());
}

Estimate estimate_from_values(std::span<double> values, Statistic statistic, double design_effect) {
  if (statistic == Statistic::Distinct) return {.value = distinct_among(values)};
  if (values.empty()) return {};
  if (statistic == Statistic::Median) return median_estimate(values, design_effect);
  return {.value = statistic == Statistic::Smallest ? std::ranges::min(values) : std::ranges::max(values)};
}

/// The values of each group side by side, in `storage`.
std::vector<std::span<double>> gather_groups(const GroupedValues& grouped, std::vector<double>& storage) {
  storage.resize(grouped.values.size());
  std::vector<std::span<double>> groups;
  std::vector<double*> next;
  std::span<double> rest = storage;
  for (const Moments& group : grouped.moments) {
    groups.push_back(rest.first(static_cast<std::size_t>(group.count)));
    next.push_back(rest.data());
    rest = rest.subspan(groups.back().size());
  }
  for (std::size_t row = 0; row < grouped.values.size(); ++row) {
    if (!is_blank(grouped.values[row])) *next[grouped.group_of(row)]++ = grouped.values[row];
  }
  return groups;
}

}  // namespace

std::vector<Moments> moments_by_cell(std::span<const double> values, std::span<const Row> cell_of_row,
                                     std::size_t cells) {
  std::vector<Moments> moments(cells);
  if (values.empty()) {
    for (const Row cell : cell_of_row) ++moments[cell].count;
    for (Moments& cell : moments) cell.sum = cell.count;
    return moments;
  }
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (is_blank(values[row])) continue;
    ++moments[cell_of_row[row]].count;
    moments[cell_of_row[row]].sum += values[row];
  }
  std::vector<double> means(cells);
  std::ranges::transform(moments, means.begin(), &Moments::mean);
  for (std::size_t row = 0; row < values.size(); ++row) {
    const double gap = values[row] - means[cell_of_row[row]];
    if (!is_blank(gap)) moments[cell_of_row[row]].squares += gap * gap;
  }
  return moments;
}

Summaries summarise(const GroupedValues& grouped, const Aggregate& aggregate, std::span<const Moments> wholes,
                    double design_effect) {
  const std::size_t count = grouped.moments.size();
  const std::vector<double> blanks(count, blank);
  Summaries found{blanks, blanks, blanks, blanks, std::vector(aggregate.has_boxes ? 4 * count : 0, blank)};
  const Statistic statistic = aggregate.statistic;
  const bool needs_values = !adds_up(statistic) && statistic != Statistic::Mean && statistic != Statistic::Rate;
  std::vector<double> storage;
  const auto groups = needs_values ? gather_groups(grouped, storage) : std::vector<std::span<double>>();
  parallel_for(count, [&](std::size_t i) {
    Estimate estimate;
    if (aggregate.has_boxes) {
      estimate.value = fill_box(groups[i], std::span(found.boxes).subspan(4 * i, 4));
    } else if (needs_values) {
      estimate = estimate_from_values(groups[i], statistic, design_effect);
    } else {
      estimate = estimate_from_moments(grouped.moments[i], wholes[i], aggregate, design_effect);
    }
    found.rows[i] = grouped.moments[i].count;
    if (!std::isfinite(estimate.value)) return;
    found.values[i] = estimate.value;
    if (!std::isfinite(estimate.high - estimate.low)) return;
    found.low[i] = estimate.low;
    found.high[i] = estimate.high;
  });
  return found;
}

}  // namespace assay::explore
