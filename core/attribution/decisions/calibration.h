#pragma once

#include <optional>
#include <vector>

#include "core/attribution/outcome.h"

namespace assay::attribution {

/// The most telling model, corrected by lift tests.
struct Calibration {
  Model base = Model::Shapley;
  ModelCredit model;
  std::vector<Estimate> tested;  ///< by channel: what its tests say together, or blank
};

/// From the outcome's tests and the `typed` ones. Nothing if there are none.
std::optional<Calibration> calibrate(const Outcome& outcome, const Grid& typed);

/// The standard error of a channel's credit, taken as what it causes, as a share of that credit. Paths are no
/// experiment, so it is wide: a channel that follows keen buyers may cause none of it.
inline constexpr double model_error = 0.75;

/// Blank without an interval.
inline double standard_error_of(const Estimate& estimate) { return (estimate.high - estimate.low) / (2 * z_95); }

}  // namespace assay::attribution
