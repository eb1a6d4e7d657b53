#include "core/learn/numeric/moments.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace assay::learn {
namespace {

double middle_of(std::vector<double>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

}  // namespace

Spread mean_and_deviation(std::span<const double> values) {
  if (values.empty()) return {};
  const auto [low, high] = std::ranges::minmax(values);
  if (low == high) return {.centre = low};
  const double unit = std::max(-low, high);
  const auto count = static_cast<double>(values.size());
  double sum = 0;
  for (const double value : values) sum += value / unit;
  const double mean = sum / count;
  double squares = 0;
  for (const double value : values) squares += (value / unit - mean) * (value / unit - mean);
  return {mean * unit, std::max(std::sqrt(squares / count) * unit, std::numeric_limits<double>::min())};
}

Spread median_and_deviation(std::span<const double> values) {
  if (values.empty()) return {};
  std::vector<double> work(values.begin(), values.end());
  const double median = middle_of(work);
  std::erase(work, median);
  for (double& value : work) value = std::min(std::abs(value - median), std::numeric_limits<double>::max());
  return {median, work.empty() ? 1 : middle_of(work)};
}

}  // namespace assay::learn
