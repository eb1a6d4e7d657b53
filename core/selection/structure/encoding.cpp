#include "core/selection/structure/encoding.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/base/parallel.h"
#include "core/selection/structure/levels.h"

namespace assay::selection {
namespace {

/// The share of a number's variance that a category must explain to be taken for bands of it.
constexpr double banding_share = 0.8;

struct LevelValues {
  std::vector<double> values;
  double explained = 0;  ///< the share of the guide's variance, less what chance would give
};

LevelValues level_means(const Levels& levels, std::span<const float> guide) {
  const auto rows = static_cast<double>(levels.of_row.size());
  const double centre = std::accumulate(guide.data(), guide.data() + levels.of_row.size(), 0.0) / rows;
  LevelValues means{.values = std::vector<double>(levels.counts.size())};
  double total = 0;
  for (std::size_t row = 0; row < levels.of_row.size(); ++row) {
    means.values[levels.of_row[row]] += guide[row] - centre;
    total += (guide[row] - centre) * (guide[row] - centre);
  }
  double between = 0;
  double used = 0;
  for (std::size_t level = 0; level < levels.counts.size(); ++level) {
    if (levels.counts[level] == 0) continue;
    ++used;
    between += means.values[level] * means.values[level] / levels.counts[level];
    // One imagined average row keeps a rare level from standing far out.
    means.values[level] /= levels.counts[level] + 1;
  }
  if (between > 0 && used < rows) means.explained = 1 - (1 - between / total) * (rows - 1) / (rows - used);
  return means;
}

/// Equally frequent levels go by first appearance, so that a relabelled copy gets the same ranks.
std::vector<double> frequency_ranks(const Levels& levels) {
  std::vector<std::size_t> order;
  std::vector<bool> seen(levels.counts.size());
  for (const std::size_t level : levels.of_row) {
    if (!seen[level]) order.push_back(level);
    seen[level] = true;
  }
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t level) { return levels.counts[level]; });
  std::vector<double> ranks(levels.counts.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = static_cast<double>(rank);
  return ranks;
}

/// Whether the number has values enough for each level to be a band of it.
bool could_band(const Levels& levels, std::span<const float> number) {
  const std::size_t needed = levels.used();
  std::set<float> values;
  for (std::size_t row = 0; row < number.size() && values.size() < needed; ++row) values.insert(number[row]);
  return values.size() == needed;
}

std::vector<double> category_numbers(const Levels& levels, const std::vector<std::span<const float>>& guides,
                                     bool by_target) {
  // A category that says nothing of the target has level means of pure chance, and keeps its ranks.
  LevelValues best{.values = frequency_ranks(levels), .explained = by_target ? 0 : banding_share};
  // Two levels are the same point whatever their values.
  if (levels.used() > 2) {
    for (const std::span<const float> guide : guides) {
      LevelValues means = level_means(levels, guide);
      if (means.explained > best.explained && (by_target || could_band(levels, guide))) best = std::move(means);
    }
  }
  std::vector<double> numbers;
  for (const std::size_t level : levels.of_row) numbers.push_back(best.values[level]);
  return numbers;
}

}  // namespace

Matrix encode(const Table& features, std::size_t training, const Matrix& guides, const Progress& progress) {
  const std::vector<Column>& columns = features.columns();
  Matrix points(training, columns.size());
  const auto place = [&](std::size_t feature, std::span<const double> numbers) {
    progress.check();
    add_scaled(points[feature], standardised(numbers, training), 1 / std::sqrt(static_cast<float>(training)));
  };
  parallel_for(columns.size(), [&](std::size_t feature) {
    if (columns[feature].is_category()) return;
    const std::span<const double> numbers = columns[feature].numbers().first(training);
    place(feature, numbers);
    // Of a number with one value, only its blanks say anything.
    if (dot(points[feature], points[feature]) == 0) place(feature, blank_marks(numbers));
  });

  const bool guided = guides.columns() > 0;
  std::vector<std::span<const float>> partners;
  for (std::size_t guide = 0; guide < guides.columns(); ++guide) partners.push_back(guides[guide]);
  for (std::size_t feature = 0; feature < columns.size(); ++feature) {
    if (!guided && !columns[feature].is_category()) partners.emplace_back(points[feature]);
  }
  parallel_for(columns.size(), [&](std::size_t feature) {
    if (!columns[feature].is_category()) return;
    place(feature, category_numbers(exact_levels(columns[feature], training), partners, guided));
  });
  return points;
}

}  // namespace assay::selection
