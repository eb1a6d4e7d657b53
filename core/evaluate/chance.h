#pragma once

#include <algorithm>
#include <array>

#include "core/evaluate/metrics.h"

/// Telling skill from luck.
namespace assay::evaluate {

/// Bonferroni's factor for a 95% interval, where any of so many comparisons could have been the lucky one.
inline double bonferroni_factor(std::size_t tries) { return z_95_among(tries) / z_95; }

/// Whether the AUC's interval lies above a half.
inline bool ranks_above_chance(const Metrics& metrics) { return estimate_of(metrics, Metric::Auc).low > 0.5; }

/// So good that a leak is likelier than luck or skill.
inline bool is_nearly_perfect(const Metrics& metrics) {
  // Of two classes, a rare one is enough to make accuracy high.
  return std::ranges::any_of(std::array{Metric::Auc, Metric::BalancedAccuracy, Metric::RSquared},
                             [&](Metric metric) { return estimate_of(metrics, metric).value > 0.98; });
}

/// For a model without features. Its constants differ a little from fold to fold, and so order the rows a little worse
/// than chance, which means nothing.
inline void level_with_chance(Metrics& metrics) {
  for (auto& [metric, estimate] : metrics) {
    if (metric == Metric::Auc) estimate = {0.5};
  }
}

}  // namespace assay::evaluate
