#include "core/selection/structure/levels.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>

namespace assay::selection {
namespace {

Levels counted_levels(std::vector<std::uint32_t> of_row, std::size_t count) {
  Levels levels{.of_row = std::move(of_row), .counts = std::vector<double>(count)};
  for (const std::uint32_t level : levels.of_row) ++levels.counts[level];
  return levels;
}

Levels category_levels(const Column& column, std::size_t training) {
  const auto known = static_cast<std::uint32_t>(column.levels().size());
  std::vector<std::uint32_t> of_row(training);
  std::ranges::transform(column.codes().first(training), of_row.begin(),
                         [&](Code code) { return code == blank_code ? known : static_cast<std::uint32_t>(code); });
  return counted_levels(std::move(of_row), known + 1);
}

Levels number_levels(std::span<const double> numbers) {
  std::vector<std::pair<double, Row>> sorted;
  for (Row row = 0; row < numbers.size(); ++row) {
    if (!is_blank(numbers[row])) sorted.emplace_back(numbers[row], row);
  }
  boost::sort::pdqsort_branchless(sorted.begin(), sorted.end(),
                                  [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<std::uint32_t> of_row(numbers.size());
  std::uint32_t known = 0;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i == 0 || sorted[i].first != sorted[i - 1].first) ++known;
    of_row[sorted[i].second] = known - 1;
  }
  for (Row row = 0; row < numbers.size(); ++row) {
    if (is_blank(numbers[row])) of_row[row] = known;
  }
  return counted_levels(std::move(of_row), known + 1);
}

}  // namespace

std::size_t Levels::used() const { return counts.size() - static_cast<std::size_t>(std::ranges::count(counts, 0)); }

Levels exact_levels(const Column& column, std::size_t training) {
  return column.is_category() ? category_levels(column, training) : number_levels(column.numbers().first(training));
}

Levels banded_levels(const Column& column, std::size_t training, std::size_t bands) {
  Levels levels = exact_levels(column, training);
  if (column.is_category() || levels.counts.size() <= bands + 1) return levels;
  const double known = static_cast<double>(training) - levels.counts.back();
  std::vector<std::uint32_t> band_of(levels.counts.size(), static_cast<std::uint32_t>(bands));
  double below = 0;
  for (std::size_t level = 0; level + 1 < levels.counts.size(); ++level) {
    band_of[level] =
        static_cast<std::uint32_t>((below + levels.counts[level] / 2) / known * static_cast<double>(bands));
    below += levels.counts[level];
  }
  for (std::uint32_t& level : levels.of_row) level = band_of[level];
  return counted_levels(std::move(levels.of_row), bands + 1);
}

double mutual_information(const Levels& first, const Levels& second) {
  const std::size_t width = second.counts.size();
  std::vector<double> joint(first.counts.size() * width);
  for (std::size_t row = 0; row < first.of_row.size(); ++row) ++joint[first.of_row[row] * width + second.of_row[row]];
  const auto rows = static_cast<double>(first.of_row.size());
  double sum = 0;
  for (std::size_t cell = 0; cell < joint.size(); ++cell) {
    if (joint[cell] == 0) continue;
    sum += joint[cell] * std::log(joint[cell] * rows / (first.counts[cell / width] * second.counts[cell % width]));
  }
  // Miller and Madow's correction.
  return (sum - static_cast<double>((first.used() - 1) * (second.used() - 1)) / 2) / rows;
}

}  // namespace assay::selection
