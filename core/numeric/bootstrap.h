#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/base/statistics.h"

namespace assay::numeric {

/// One resample of independent units. Each is drawn a Poisson number of times (Hanley and MacGibbon 2006), so that they
/// can come one by one, and a million that are alike cost one draw.
class Resample {
 public:
  Resample(int seed, std::size_t index) : random_(static_cast<std::uint64_t>(seed), index + 1) {}

  /// How many times the next so many units are drawn, in all.
  double draw(double units = 1);

  /// What brings the draws so far back to the original number of units; zero if none was drawn.
  double scale() const { return drawn_ > 0 ? units_ / drawn_ : 0; }

 private:
  Random random_;
  double units_ = 0;
  double drawn_ = 0;
};

/// The 95% interval round `value` that its `replicates` suggest, leaving out the blank ones.
///
/// It is Student's interval from their spread. Given enough of them to read the tails, an end moves out to their
/// percentile where that is farther, as it is near a bound. Percentiles count from the median, for a resample has fewer
/// distinct units than the data, which can shift a figure.
Estimate bootstrap_interval(double value, std::vector<double> replicates);

inline constexpr int fewest_resamples = 10;
inline constexpr int resamples_for_percentiles = 200;

}  // namespace assay::numeric
