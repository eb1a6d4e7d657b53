#include "core/evaluate/uncertainty.h"

#include <algorithm>
#include <vector>

namespace assay::evaluate {

double Average::half_width() const {
  if (units < 2) return blank;
  return t_95(static_cast<double>(units - 1)) * standard_error;
}

Estimate Average::positive_interval() const {
  if (!(value > 0)) return interval();
  const double factor = std::exp(half_width() / value);
  return {value, value / factor, value * factor};
}

Estimate Average::share_interval() const {
  if (units == 0) return {};
  const double variance = std::pow(half_width() / z_95, 2);
  const double trials =
      value > 0 && value < 1 && variance > 0 ? value * (1 - value) / variance : static_cast<double>(units);
  const Estimate wilson = rate_interval(std::clamp(value, 0.0, 1.0) * trials, trials);
  return {value, std::min(value, wilson.low), std::max(value, wilson.high)};
}

Average average(std::span<const double> values, const Sampling& sampling) {
  const auto counts = [&](std::size_t row) { return !is_blank(values[row]) && sampling.weight(row) > 0; };
  double weight = 0;
  double sum = 0;
  double scale = std::numeric_limits<double>::min();  // keeps the squares of large values finite
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (!counts(row)) continue;
    weight += sampling.weight(row);
    sum += sampling.weight(row) * values[row];
    scale = std::max(scale, std::abs(values[row]));
  }
  if (weight == 0) return {};

  // The sandwich estimate: each independent unit pulls the mean its own way, and the pulls' squares add up.
  Average result{.value = sum / weight};
  const bool grouped = !sampling.groups.empty();
  std::vector<double> pulls(grouped ? static_cast<std::size_t>(std::ranges::max(sampling.groups)) + 1 : values.size(),
                            blank);
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (!counts(row)) continue;
    double& pull = pulls[grouped ? static_cast<std::size_t>(sampling.groups[row]) : row];
    pull = (is_blank(pull) ? 0 : pull) + sampling.weight(row) / weight * (values[row] - result.value) / scale;
  }
  double squares = 0;
  for (const double pull : pulls) {
    if (is_blank(pull)) continue;
    squares += pull * pull;
    ++result.units;
  }
  const auto units = static_cast<double>(result.units);
  if (result.units > 1) result.standard_error = sampling.inflation * scale * std::sqrt(squares * units / (units - 1));
  return result;
}

Average paired_difference(std::span<const double> losses, std::span<const double> other, const Sampling& sampling) {
  std::vector<double> differences(losses.size());
  std::ranges::transform(losses, other, differences.begin(), std::minus());
  return average(differences, sampling);
}

}  // namespace assay::evaluate
