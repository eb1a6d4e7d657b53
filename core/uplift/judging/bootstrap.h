#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/base/statistics.h"
#include "core/uplift/judging/curves.h"

namespace assay::uplift {

/// Rows (or clusters) are dealt into a few hundred bundles, and it is the bundles that are resampled. So a resample
/// costs the same for any number of rows, and every ranking is judged on the same resamples.
class Resamples {
 public:
  Resamples(const Sample& sample, int count, int seed);

  std::size_t size() const { return draws_.size(); }
  std::size_t bundles() const { return bundles_; }
  std::size_t bundle_of(std::size_t place) const { return bundle_of_[place]; }

  /// How often each bundle is in a resample.
  std::span<const double> draws(std::size_t resample) const { return draws_[resample]; }

  /// Student's quantile over the normal one: errors from few clusters are multiplied by it.
  double few_clusters_factor() const { return few_clusters_factor_; }

  /// The sum in each resample of one value for each place.
  std::vector<double> sums(std::span<const double> values) const;

 private:
  std::size_t bundles_ = 0;
  double few_clusters_factor_ = 1;
  std::vector<std::uint16_t> bundle_of_;
  std::vector<std::vector<double>> draws_;
};

inline constexpr std::size_t decile_count = 10;

/// A curve's height for each person in the sample. It is zero until both arms have been met.
using Heights = std::array<double, curve_points>;

struct Trace {
  Heights qini = {};
  Heights uplift = {};
  std::array<double, decile_count> deciles = {};  ///< blank where an arm is empty
};

/// The area between a curve and its chord.
double area_over_chord(const Heights& heights);

struct TracedOrder {
  std::vector<ArmSums> by_percent;
  Trace measured;
  std::vector<Trace> errors;  ///< each resample's departure from the resamples' mean
};

/// The sums over the rows of one decile, from 0.
ArmSums decile_sums(std::span<const ArmSums> by_percent, std::size_t decile);

/// The errors of the ranking, though not those of the average effect, are multiplied by `inflation`.
TracedOrder trace_order(const Sample& sample, const Order& order, const Resamples& resamples, double inflation,
                        const Progress& progress = {});

}  // namespace assay::uplift
