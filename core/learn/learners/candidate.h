#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/learn/fitting/plan.h"
#include "core/learn/model.h"
#include "core/learn/objectives/objective.h"

namespace assay::learn {

/// One of the boosters that advance in lockstep.
struct Booster {
  Range held_out;
  ScoreMatrix scores;
  ScoreMatrix gradients;  ///< these and the Hessians stay zero where it is held out
  ScoreMatrix hessians;
  double curvature = 0;  ///< the mean Hessian
};

/// What every learner of a fit works from.
struct Training {
  const Features& features;
  const Layout& layout;
  const Objective& objective;
  std::vector<std::uint32_t> inputs;  ///< those in use
  std::vector<int> monotone;          ///< for each of them
  std::uint64_t seed = 0;
  Progress progress;

  /// What turns the sum of all boosters' steps into the model's step.
  double step_scale() const { return objective.score_units().scale / static_cast<double>(layout.boosters); }
};

/// No step changes a logarithmic score by more than this.
inline constexpr double longest_log_step = 4;

/// A learner that bids for each round with a step for every booster.
class Candidate {
 public:
  virtual ~Candidate() = default;

  /// Fits the boosters' gradients and sets `proposed` to their scores after the step, at least where they are held
  /// out. Returns the fall in training loss, to first order.
  virtual double propose(std::span<const Booster> boosters, std::span<ScoreMatrix> proposed, Random random) = 0;

  /// Keeps the last step, and finishes `proposed`.
  virtual void accept(std::span<const Booster> boosters, std::span<ScoreMatrix> proposed) = 0;

  /// Adds the first `steps` that it kept to the ensemble, and their gain to each input's.
  virtual void store(std::size_t steps, Ensemble& ensemble, std::span<double> gains) = 0;
};

}  // namespace assay::learn
