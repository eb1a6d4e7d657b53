#pragma once

#include <span>
#include <vector>

#include "core/survival/input/spells.h"

namespace assay::survival {

/// A row's chance of still being there at the end of each stage.
using StageCurve = std::span<const float>;

/// Stretches of time with like numbers of events. A model gives a hazard for each, and within one every row's curve
/// falls when the curve of all the rows does.
struct Stages {
  std::vector<double> ends;  ///< the last is the longest duration

  /// From each of `times` on, so many stages have passed, in part or whole; and the integral of that up to the time.
  std::vector<double> times;
  std::vector<double> positions;
  std::vector<double> areas;

  std::size_t size() const { return ends.size(); }
  std::size_t stage_of(double time) const;
  double position(double time) const;

  /// Past the longest duration, the hazard of the last stage goes on.
  double staying(StageCurve curve, double time) const;

  /// The chance of staying `span` longer, having stayed for `so_far`.
  double staying_on(StageCurve curve, double so_far, double span) const;

  /// The time that a row is expected to stay from the start, counted up to `time`.
  double time_stayed(StageCurve curve, double time) const;

  /// The same from `so_far` on, over as long again as the longest duration.
  double time_remaining(StageCurve curve, double so_far) const;

  /// The share of the longest duration that a row is expected to miss: higher for sooner.
  double risk(StageCurve curve) const { return 1 - time_stayed(curve, ends.back()) / ends.back(); }
};

/// Within a stage, each step of the curve stands for at least `least_events`.
Stages make_stages(const Spells& spells, std::size_t least_events = 1);

/// The curves of several rows, one after another.
struct Curves {
  std::size_t stages = 0;
  std::vector<float> staying;

  StageCurve operator[](std::size_t index) const { return std::span(staying).subspan(index * stages, stages); }
};

}  // namespace assay::survival
