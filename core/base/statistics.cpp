#include "core/base/statistics.h"

#include <algorithm>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <numeric>

namespace assay {

double t_95(double degrees_of_freedom) { return quantile(boost::math::students_t(degrees_of_freedom), 0.975); }

double z_95_among(std::size_t comparisons) {
  return quantile(boost::math::normal(), 1 - 0.025 / static_cast<double>(comparisons));
}

double mean(std::span<const double> values) {
  if (values.empty()) return blank;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double variance(std::span<const double> values) {
  if (values.size() < 2) return 0;
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return squares / static_cast<double>(values.size() - 1);
}

double quantile_of_sorted(std::span<const double> sorted, double probability) {
  if (sorted.empty()) return blank;
  const double position = probability * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const std::size_t above = std::min(below + 1, sorted.size() - 1);
  return std::lerp(sorted[below], sorted[above], position - static_cast<double>(below));
}

Estimate normal_interval(double value, double standard_error) {
  return {value, value - z_95 * standard_error, value + z_95 * standard_error};
}

Estimate mean_interval(std::span<const double> values) {
  const double centre = mean(values);
  if (values.size() < 2) return {centre};
  const auto count = static_cast<double>(values.size());
  const double half_width = t_95(count - 1) * std::sqrt(variance(values) / count);
  return {centre, centre - half_width, centre + half_width};
}

Estimate rate_interval(double successes, double trials) {
  if (!(trials > 0)) return {};
  const double rate = successes / trials;
  const double pull = z_95 * z_95 / trials;
  const double centre = (rate + pull / 2) / (1 + pull);
  const double half_width = z_95 * std::sqrt((rate * (1 - rate) + pull / 4) / trials) / (1 + pull);
  return {rate, std::max(0.0, centre - half_width), std::min(1.0, centre + half_width)};
}

double chi_squared_tail(double statistic, double degrees_of_freedom) {
  if (!(statistic > 0 && degrees_of_freedom > 0)) return 1;
  if (std::isinf(statistic)) return 0;
  return cdf(complement(boost::math::chi_squared(degrees_of_freedom), statistic));
}

}  // namespace assay
