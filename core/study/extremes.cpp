#include "core/study/extremes.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/learn/sampling.h"

namespace assay::study {

Rows find_extremes(std::span<const double> values, std::span<const Row> rows, double least_gap,
                   std::size_t fewest_others) {
  constexpr std::size_t most_distinct = 5;
  if (rows.size() <= fewest_others) return {};
  Rows sample = learn::spread_sample(rows, 10'000);
  const auto middle = sample.begin() + std::ssize(sample) / 2;
  std::ranges::nth_element(sample, middle, {}, [&](Row row) { return values[row]; });
  const double median = values[*middle];
  const auto distance = [&](Row row) { return std::abs(values[row] - median); };

  const std::size_t most = std::max<std::size_t>(2, rows.size() / 100);
  Rows furthest(std::min(most + fewest_others, rows.size()));
  std::ranges::partial_sort_copy(rows, furthest, std::greater(), distance, distance);
  // In units of the furthest, so that squares stay finite.
  const auto square = [&](Row row) { return std::pow(distance(row) / distance(furthest[0]), 2); };
  double total = 0;
  for (const Row row : rows) total += square(row);

  std::size_t count = 0;
  std::set<double> distinct;
  double theirs = 0;
  for (std::size_t i = 0; i + fewest_others < furthest.size(); ++i) {
    distinct.insert(values[furthest[i]]);
    // Where nearly all rows have one value, the few others are what there is to learn.
    if (distinct.size() > most_distinct || distance(furthest[i + fewest_others]) == 0) break;
    theirs += square(furthest[i]);
    if (distance(furthest[i]) > least_gap * distance(furthest[i + 1]) && 2 * theirs > total) count = i + 1;
  }
  furthest.resize(count);
  std::ranges::sort(furthest, [&](Row a, Row b) { return std::pair(-distance(a), a) < std::pair(-distance(b), b); });
  return furthest;
}

}  // namespace assay::study
