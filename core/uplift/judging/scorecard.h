#pragma once

#include <string>
#include <vector>

#include "core/learn/features/features.h"
#include "core/uplift/input/experiment.h"
#include "core/uplift/judging/effect.h"

/// Arms against outcomes. Figures are as the outcome's column has them, whichever way is better, and intervals allow
/// for the number of comparisons.
namespace assay::uplift {

class Training;

/// One arm against another.
struct Contrast {
  ArmIndex arm = 1;
  ArmIndex base = control_arm;
  double level = blank;  ///< the arm's mean, as observed
  double base_level = blank;
  Estimate effect;
  Estimate lift;      ///< the effect as a share of what the base arm would give
  Estimate adjusted;  ///< for what was known beforehand; blank if that was not done
  std::uint32_t rows = 0;
  std::uint32_t base_rows = 0;
};

struct MetricResult {
  std::string name;
  std::string event;                      ///< the value that is counted, or nothing for an amount
  std::vector<Contrast> against_control;  ///< one for each treatment
  std::vector<Contrast> between_treatments;
  double deviation = blank;  ///< within the control
  double design_effect = 1;  ///< how many times clusters multiply the variance of an effect

  /// Whether the adjusted effects are markedly the more precise. It does not look at what they say.
  bool adjusting_helps() const;
  const Estimate& best_estimate(std::size_t treatment) const {
    return adjusting_helps() ? against_control[treatment].adjusted : against_control[treatment].effect;
  }
};

/// Bonferroni's factors for the margins. The outcome was named beforehand, so it answers only for its treatments.
struct Widenings {
  double outcome = 1;
  double other_metrics = 1;
  double pairs = 1;
};

Widenings widenings_for(std::size_t treatments, std::size_t metrics);

Contrast contrast_with_control(Training& training, ArmIndex arm, bool adjusts, double widening);

/// Completes the experiment's outcome from its contrasts with the control.
MetricResult metric_result(const Experiment& experiment, std::vector<Contrast> against_control, double pair_widening);

/// Both of those, for a further metric.
MetricResult measure_metric(const Experiment& experiment, const learn::Features& features, bool adjusts,
                            const Widenings& widenings, const Progress& progress);

}  // namespace assay::uplift
