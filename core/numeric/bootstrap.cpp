#include "core/numeric/bootstrap.h"

#include <algorithm>
#include <array>

namespace assay::numeric {
namespace {

/// A Poisson draw with mean 1, by far the commonest, from a table of its quantiles.
double poisson_of_one(Random& random) {
  constexpr int bits = 14;
  static const auto quantiles = [] {
    std::array<std::uint8_t, 1 << bits> table{};
    std::uint8_t count = 0;
    double mass = std::exp(-1.0);
    double below = mass;
    for (std::size_t i = 0; i < table.size(); ++i) {
      while ((static_cast<double>(i) + 0.5) / static_cast<double>(table.size()) > below) {
        ++count;
        mass /= count;
        below += mass;
      }
      table[i] = count;
    }
    return table;
  }();
  return quantiles[random() >> (64 - bits)];
}

double poisson(double mean, Random& random) {
  constexpr double nearly_normal = 60;
  if (mean == 0) return 0;
  if (mean == 1) return poisson_of_one(random);
  if (mean > nearly_normal) return std::max(0.0, random.normal(mean, std::sqrt(mean)));
  double count = 0;
  double mass = std::exp(-mean);
  for (double left = random.uniform() - mass; left > 0 && mass > 0; left -= mass) {
    ++count;
    mass *= mean / count;
  }
  return count;
}

}  // namespace

double Resample::draw(double units) {
  const double times = poisson(units, random_);
  units_ += units;
  drawn_ += times;
  return times;
}

Estimate bootstrap_interval(double value, std::vector<double> replicates) {
  std::erase_if(replicates, is_blank);
  if (std::ssize(replicates) < fewest_resamples / 2) return {value};
  const Estimate centre = mean_interval(replicates);
  const double half_width = (centre.high - centre.value) * std::sqrt(static_cast<double>(replicates.size()));
  if (std::ssize(replicates) < resamples_for_percentiles) return {value, value - half_width, value + half_width};
  std::ranges::sort(replicates);
  const double middle = quantile_of_sorted(replicates, 0.5);
  return {value, value - std::max(half_width, middle - quantile_of_sorted(replicates, 0.025)),
          value + std::max(half_width, quantile_of_sorted(replicates, 0.975) - middle)};
}

}  // namespace assay::numeric
