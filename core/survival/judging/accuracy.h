#pragma once

#include <span>
#include <vector>

#include "core/survival/models/stages.h"

namespace assay::survival {

/// Spells, each with the curve that a model gave it.
struct Predicted {
  Spells spells;
  Curves curves;
};

/// Out of sample.
struct Accuracy {
  Estimate concordance;
  Estimate brier;       ///< the mean over `times`
  Estimate brier_gain;  ///< the share of one common curve's score that the model saves
  std::vector<double> times;
  std::vector<double> model_briers;
  std::vector<double> common_briers;

  /// Curves that cross can be right without ordering the rows.
  bool tells_rows_apart() const { return concordance.low > 0.5 || brier_gain.low > 0; }
};

/// Of two rows whose order is known, how often the first to go has the higher risk (Harrell and others 1982).
double concordance(const Spells& spells, std::span<const double> risks);

/// Each spell's squared error of `staying` at `time`, weighted for censoring (Graf and others 1999).
std::vector<double> brier_terms(const Spells& spells, std::span<const double> staying, double time);

/// `groups` is empty, or by row of the table.
Accuracy judge(const Predicted& tested, const Stages& stages, std::span<const Code> groups, int seed);

struct CalibrationPoint {
  double predicted = 0;
  Estimate observed;
};

/// The chance of staying to `time` against Kaplan-Meier, in equal groups from the lowest chance up.
std::vector<CalibrationPoint> calibration(const Predicted& tested, const Stages& stages, double time,
                                          double design_effect);

}  // namespace assay::survival
