#pragma once

#include <vector>

#include "core/survival/models/kaplan_meier.h"

namespace assay::survival {

/// The times after `from`, up to and including `to`. The first interval includes zero.
struct LifeInterval {
  double from = 0;
  double to = 0;
  std::size_t at_risk = 0;
  std::size_t events = 0;
  Estimate hazard;             ///< the chance of going in it, for a row that reached it
  double usual = blank;        ///< the same in the intervals round it
  bool is_bottleneck = false;  ///< its hazard stands out from theirs, beyond chance
};

/// Equal intervals, as far as enough rows were watched: single periods where the durations are a few whole numbers.
std::vector<LifeInterval> life_table(const Spells& spells, const KaplanMeier& curve, double design_effect);

}  // namespace assay::survival
