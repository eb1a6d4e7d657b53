#pragma once

#include "core/analysis/findings.h"
#include "core/boosting/outcome.h"

/// Models that were tested on the same rows, the best first.
namespace assay::boosting {

struct Leaderboard {
  std::vector<Standing> standings;
  evaluate::Metric metric = evaluate::Metric::LogLoss;

  /// A more familiar metric than the judging one, if the task has another: AUC, accuracy or R².
  evaluate::Metric familiar_metric() const;

  /// Whether the differences are real.
  std::string verdict() const;
  Listing listing() const;
  std::vector<Figure> figures() const;
};

/// "Trees", or "All learners".
std::string learners_in_words(const std::vector<learn::BaseLearner>& learners);

/// Those of an outcome whose variants were compared, under names for reading.
Leaderboard variants_leaderboard(const Outcome& outcome);

}  // namespace assay::boosting
