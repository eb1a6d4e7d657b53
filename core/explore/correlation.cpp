#include "core/explore/correlation.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/explore/ordering.h"

namespace assay::explore {
namespace {

/// Centred and within [-2, 2], so that sums of squares neither overflow nor cancel.
std::vector<double> tamed(std::span<const double> numbers) {
  double largest = std::numeric_limits<double>::min();
  for (const double number : numbers) largest = std::fmax(largest, std::abs(number));
  std::vector<double> scaled(numbers.size());
  double total = 0;
  double count = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    scaled[i] = numbers[i] / largest;
    total += is_blank(scaled[i]) ? 0 : scaled[i];
    count += is_blank(scaled[i]) ? 0 : 1;
  }
  for (double& number : scaled) number -= total / count;
  return scaled;
}

Correlation correlation_of_tamed(const std::vector<double>& xs, const std::vector<double>& ys) {
  std::size_t rows = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    if (std::isunordered(xs[i], ys[i])) continue;
    ++rows;
    x += xs[i];
    y += ys[i];
    xx += xs[i] * xs[i];
    yy += ys[i] * ys[i];
    xy += xs[i] * ys[i];
  }
  const auto count = static_cast<double>(rows);
  const double x_spread = xx - x * x / count;
  const double y_spread = yy - y * y / count;
  constexpr double rounding = 1e-9;
  if (rows < 3 || !(x_spread > rounding * xx && y_spread > rounding * yy)) return {.rows = rows};
  return {std::clamp((xy - x * y / count) / std::sqrt(x_spread * y_spread), -1.0, 1.0), rows};
}

}  // namespace

std::vector<double> ranks_of(const Column& column) {
  const auto numbers = column.numbers();
  const Rows order = sorted_rows(column, all_rows(column.size()), Direction::Ascending);
  std::vector<double> ranks(order.size(), blank);
  for (std::size_t begin = 0, end = 0; begin < order.size() && !column.is_blank_at(order[begin]); begin = end) {
    while (end < order.size() && numbers[order[end]] == numbers[order[begin]]) ++end;
    for (std::size_t i = begin; i < end; ++i) ranks[order[i]] = static_cast<double>(begin + end) / 2;
  }
  return ranks;
}

Estimate Correlation::with_interval(Measure measure) const {
  if (rows <= 3) return {.value = value};
  const double half_width = z_95 * std::sqrt((measure == Measure::Spearman ? 1.06 : 1) / static_cast<double>(rows - 3));
  return {value, std::tanh(std::atanh(value) - half_width), std::tanh(std::atanh(value) + half_width)};
}

Correlation correlation_of(std::span<const double> one, std::span<const double> other) {
  return correlation_of_tamed(tamed(one), tamed(other));
}

std::vector<Correlation> correlation_matrix(const std::vector<Column>& columns, Measure measure,
                                            const Progress& progress) {
  const std::size_t count = columns.size();
  std::vector<std::vector<double>> numbers(count);
  parallel_for(count, [&](std::size_t i) {
    progress.check();
    numbers[i] = measure == Measure::Spearman ? tamed(ranks_of(columns[i])) : tamed(columns[i].numbers());
  });
  std::vector<Correlation> cells(count * count);
  parallel_for(count, [&](std::size_t i) {
    progress.check();
    for (std::size_t j = 0; j <= i; ++j) {
      cells[i * count + j] = cells[j * count + i] = correlation_of_tamed(numbers[i], numbers[j]);
    }
  });
  return cells;
}

}  // namespace assay::explore
