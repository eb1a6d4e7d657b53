#pragma once

#include <span>

#include "core/analysis/findings.h"
#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay::explore {

struct Correlation {
  double value = blank;  ///< blank where either side is constant
  std::size_t rows = 0;  ///< those in which neither is blank

  /// By Fisher's transformation. For ranks, with Fieller's wider standard error.
  Estimate with_interval(bool of_ranks = false) const;
};

/// For reading: further digits of a correlation near zero mean nothing.
Estimate to_thousandths(const Estimate& estimate);

/// Pearson's.
Correlation correlation_of(std::span<const double> one, std::span<const double> other);

/// A heat map and the strongest pairs. The view's keys are "method" and "columns".
Findings correlation_findings(const Table& table, const Values& view, const Progress& progress = {});

}  // namespace assay::explore
