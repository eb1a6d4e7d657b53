#pragma once

#include <optional>

/// How many people a test needs. It is two-sided at 5%, shared among its treatments as the scorecard does.
namespace assay::planning {

struct TestDesign {
  double level = 0;                 ///< the control's rate or mean
  std::optional<double> deviation;  ///< none for a rate
  double treatments = 1;
  double control_share = 0.5;  ///< the treatments share the rest equally
  double cluster_size = 1;
  double correlation = 0;  ///< between two people of one cluster

  double treatment_share() const { return (1 - control_share) / treatments; }
  /// Kish (1965).
  double design_effect() const { return 1 + (cluster_size - 1) * correlation; }
  /// With fewer, the smallest arm could not be analysed.
  double fewest_people() const;
};

/// The chance that a test of so many `people` in all shows a true relative `lift`: for rates by Fleiss (1981) without
/// a continuity correction, and with Student's t on the number of clusters.
double power_of(const TestDesign& design, double people, double lift);

/// In all, for whole people or whole clusters in each arm.
double people_needed(const TestDesign& design, double lift, double power);

/// The smallest lift with the sign of `direction` that has that power; blank if no rate up to 100% or down to 0 has.
double detectable_lift(const TestDesign& design, double people, double power, double direction);

}  // namespace assay::planning
