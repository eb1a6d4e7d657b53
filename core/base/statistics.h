#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <vector>

namespace assay {

/// A number that is missing or cannot be measured. Whatever shows numbers shows it as a dash.
inline constexpr double blank = std::numeric_limits<double>::quiet_NaN();

inline bool is_blank(double number) { return std::isnan(number); }

/// Standard errors in half of a 95% normal interval.
inline constexpr double z_95 = 1.959963984540054;

/// The same by Student's t, for a spread that was estimated.
double t_95(double degrees_of_freedom);

/// The same with Bonferroni's allowance, where any of so many comparisons could have been the lucky one.
double z_95_among(std::size_t comparisons);

/// A figure with its 95% interval, which is blank where there is none.
struct Estimate {
  double value = blank;
  double low = blank;
  double high = blank;

  bool operator==(const Estimate&) const = default;
};

/// Subtracts from zero, so that an exact zero gets no minus sign.
inline Estimate negated(const Estimate& estimate) { return {0 - estimate.value, 0 - estimate.high, 0 - estimate.low}; }

double mean(std::span<const double> values);

/// With n - 1 in the denominator; zero for fewer than two values.
double variance(std::span<const double> values);

/// Interpolates between neighbours, as R and NumPy do by default.
double quantile_of_sorted(std::span<const double> sorted, double probability);

Estimate normal_interval(double value, double standard_error);

/// Student's interval for the mean.
Estimate mean_interval(std::span<const double> values);

/// Wilson's interval for a rate.
Estimate rate_interval(double successes, double trials);

double chi_squared_tail(double statistic, double degrees_of_freedom);

inline double sigmoid(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace assay
