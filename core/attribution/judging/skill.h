#pragma once

#include "core/base/statistics.h"

namespace assay::attribution {

/// How well a model predicts journeys that it was not fitted to.
struct Skill {
  double loss = blank;  ///< log loss per journey
  Estimate gain;        ///< the share of a no-skill model's loss that it removes
  Estimate auc;         ///< blank where every journey converted

  /// Beyond chance, and by enough to matter.
  bool is_useful() const { return gain.low > 0 && auc.value >= 0.55; }
};

}  // namespace assay::attribution
