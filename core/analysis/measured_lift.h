#pragma once

#include <string>
#include <vector>

#include "core/base/statistics.h"

namespace assay {

/// What one treatment of a randomised experiment did.
struct MeasuredLift {
  std::string column;     ///< that holds the treatments
  std::string treatment;  ///< its value there
  Estimate caused_share;  ///< of the treated group's outcomes, the share that would not have happened without it
};

/// A Result that another analysis can take as a lift test.
class MeasuresLift {
 public:
  virtual ~MeasuresLift() = default;

  /// None unless the treatments were randomised, and meant to bring more of the outcome.
  virtual std::vector<MeasuredLift> lifts() const = 0;
};

}  // namespace assay
