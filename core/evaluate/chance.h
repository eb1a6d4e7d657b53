#pragma once

#include <numbers>

#include "core/evaluate/metrics.h"

/// Telling skill from luck.
namespace assay::evaluate {

/// In cross-validation, a chance likeness between two rows counts twice: once as each is predicted from the other.
/// Where chance is all there is, that doubles the variance, so a claim that a difference is real must allow for it.
inline constexpr double shared_luck = std::numbers::sqrt2;

/// Whether the AUC's interval, widened by this factor, lies above a half.
inline bool ranks_above_chance(const Metrics& metrics, double widening) {
  const Estimate auc = estimate_of(metrics, Metric::Auc);
  return auc.value - 0.5 > widening * (auc.value - auc.low);
}

}  // namespace assay::evaluate
