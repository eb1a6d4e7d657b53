#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/evaluate/uncertainty.h"

namespace assay::boosting {

/// Weighted values, of which there is at least one.
class Distribution {
 public:
  Distribution(std::span<const double> values, const evaluate::Sampling& sampling);

  /// The least value that has this share of the weight at or below it.
  double quantile(double share) const;

  /// The share of the weight in each of so many equal bars. The outermost also hold all that lies beyond them.
  std::vector<double> histogram(double low, double high, std::size_t bars) const;

 private:
  std::vector<std::pair<double, double>> sorted_;  ///< value and weight
  double total_ = 0;
};

}  // namespace assay::boosting
