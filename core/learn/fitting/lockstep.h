#pragma once

#include <optional>

#include "core/learn/learners/candidate.h"

namespace assay::learn {

struct Entrant {
  BaseLearner learner = BaseLearner::Tree;
  double rate = 1;  ///< its improvement is divided by this, so that long steps do not win for being long
  std::unique_ptr<Candidate> candidate;
};

/// Boosters that take each round's step from the same learner: the one that most lowers their pooled held-out loss.
class Lockstep {
 public:
  Lockstep(const Training& training, std::vector<Entrant> entrants);

  /// Needs at least one entrant. With `only`, the others do not bid. Returns the learner that won.
  BaseLearner play_round(std::optional<BaseLearner> only = {});

  /// Mean losses, in the objective's units. The held-out one is the training loss if nothing is held out.
  double held_out_loss() const { return held_out_loss_; }
  double training_loss() const;

  const std::vector<Booster>& boosters() const { return boosters_; }

  /// The mean of the boosters after their first `rounds` rounds. Adds each input's gain to `gains`. Call it once.
  Ensemble ensemble(std::size_t rounds, std::span<double> gains);

 private:
  /// An entrant, and how its last bid went.
  struct Standing {
    Entrant entrant;
    double improvement = 0;
    double training_gain = 0;
    std::size_t next_round = 0;
    std::size_t rest = 0;
  };

  double steering_loss(std::span<const ScoreMatrix> scores) const;
  double merit(const Standing& standing) const;
  void bid(std::size_t index);

  const Training& training_;

  std::vector<Standing> standings_;
  std::vector<Booster> boosters_;
  std::vector<ScoreMatrix> proposed_;
  std::vector<ScoreMatrix> leading_;
  std::vector<std::size_t> winners_;
  double held_out_weight_ = 0;
  double training_sample_weight_ = 0;
  double held_out_loss_ = 0;
};

}  // namespace assay::learn
