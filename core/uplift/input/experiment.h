#pragma once

#include <vector>

#include "core/evaluate/target.h"
#include "core/study/assignment.h"
#include "core/uplift/input/arms.h"
#include "core/uplift/input/sample.h"
#include "core/uplift/settings.h"

namespace assay::uplift {

/// The table read in its roles. Lists by row cover the whole table.
struct Experiment {
  Table table;
  Names arm_names;
  std::vector<ArmIndex> arms;       ///< by row; no_arm for a row that is set aside
  evaluate::Target outcome;         ///< its rows are those that take part, and more of it is better
  bool wants_less = false;          ///< of the outcome's column
  std::vector<double> fold_strata;  ///< by row: the arm and, if it is a yes or no, the outcome
  study::Study study;               ///< its groups are the clusters
  study::Assignment assignment;
  std::vector<study::TreatedShares> shares;  ///< for each treatment
  bool observational = false;
  int seed = default_seed;

  const Rows& rows() const { return outcome.rows; }
  ArmIndex treatments() const { return static_cast<ArmIndex>(arm_names.size() - 1); }
  bool binary() const { return outcome.task == evaluate::Task::Binary; }
  bool is_stratified() const { return !assignment.strata.empty(); }
  study::ArmCodes arm_codes() const { return {arms, static_cast<ArmIndex>(arm_names.size())}; }

  /// The chance of this treatment rather than the control in a row's stratum; blank if that lacks either.
  double treated_share(ArmIndex arm, Row row) const { return shares[arm - 1U].of(assignment.strata, row); }

  /// Those of `among` that are in this arm or in the control, in a stratum that has both.
  Rows compared_rows(ArmIndex arm, std::span<const Row> among) const;

  /// Raw outcomes, without weights.
  Sample sample_of(Rows compared) const;

  /// Folds that are alike in arms and outcomes, and keep clusters whole.
  study::SplitPlan split_plan(study::Scheme scheme, int folds) const;
};

/// The same experiment, judged by another outcome, whose rows are among its own.
Experiment with_outcome(Experiment experiment, evaluate::Target outcome);

/// Asks what blank outcomes mean, and refuses arms that are too small to compare.
Experiment read_experiment(const Table& table, const Settings& settings, Names& notes, const Progress& progress = {});

}  // namespace assay::uplift
