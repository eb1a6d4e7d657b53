#pragma once

#include <numbers>

#include "core/evaluate/metrics.h"

/// Telling skill from luck.
namespace assay::evaluate {

/// In cross-validation, a chance likeness between two rows counts twice: once as each is predicted from the other.
/// Where chance is all there is, that doubles the variance, so a claim that a difference is real must allow for it.
inline constexpr double shared_luck = std::numbers::sqrt2;

/// Bonferroni's factor for a 95% interval, where any of so many comparisons could have been the lucky one.
inline double widening_for_tries(std::size_t tries) { return z_95_among(tries) / z_95; }

/// Whether the AUC's interval lies above a half.
inline bool ranks_above_chance(const Metrics& metrics) { return estimate_of(metrics, Metric::Auc).low > 0.5; }

/// For a model without features. Its constants differ a little from fold to fold, and so order the rows a little worse
/// than chance, which means nothing.
inline void level_with_chance(Metrics& metrics) {
  for (auto& [metric, estimate] : metrics) {
    if (metric == Metric::Auc) estimate = {0.5};
  }
}

}  // namespace assay::evaluate
