#pragma once

#include <optional>
#include <string>

#include "core/evaluate/metrics.h"
#include "core/table/table.h"

namespace assay::evaluate {

/// A model's quality on new rows whose outcome is known.
struct NewQuality {
  Metrics metrics;
  std::string verdict;  ///< a sentence that sets it beside the quality in the model's own test
};

/// A Result whose scores can be checked against what happened.
class Measurable {
 public:
  virtual ~Measurable() = default;

  /// The columns that measure() reads. The first is the target.
  virtual Names outcome_columns() const = 0;

  /// `scores` is what score() gave for the same rows. Nothing if too few have an outcome.
  virtual std::optional<NewQuality> measure(const Table& outcomes, const Table& scores) const = 0;
};

}  // namespace assay::evaluate
