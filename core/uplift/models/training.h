#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "core/learn/boost.h"
#include "core/uplift/input/experiment.h"
#include "core/uplift/models/scorer.h"

namespace assay::uplift {

/// Models that each leave out a part of the rows.
struct CrossFit {
  std::vector<double> values;  ///< by row of the table, each from the model that did not see that row
  Scorer scorer;               ///< the models' mean, for other rows
};

/// The effect as a weighted regression sees it, by row of the table. With e the propensity and m the expected outcome:
struct Residuals {
  std::vector<float> products;  ///< (t − e)(y − m)
  std::vector<float> weights;   ///< (t − e)², scaled with the products to average 1
  double effect = 0;            ///< the ratio of their sums
};

/// Rows of one treatment and the control, with the supporting models that the methods share. Those are fitted when
/// first needed, on these rows alone. For one thread at a time.
class Training {
 public:
  /// Takes those of `among` that the experiment compares for this treatment.
  Training(const Experiment& experiment, const learn::Features& features, ArmIndex arm, std::span<const Row> among,
           const Progress& progress);

  const Experiment& experiment() const { return experiment_; }
  const Progress& progress() const { return progress_; }
  const Rows& rows() const { return rows_; }
  Rows rows_in(bool treated_arm) const;
  bool treated(Row row) const { return experiment_.arms[row] != control_arm; }
  double outcome(Row row) const { return experiment_.outcome.values[row]; }
  double treated_share() const { return treated_share_; }
  double smaller_share() const { return std::min(treated_share_, 1 - treated_share_); }

  /// The fewest rows on which a tree may estimate an effect. It grows with the rows, and as the arms become unequal.
  int smallest_leaf() const;

  /// The chance of being treated, held away from 0 and 1.
  double propensity(Row row) const {
    return std::clamp(fitted_propensity(row), lowest_propensity_, highest_propensity_);
  }
  double fitted_propensity(Row row) const { return propensities_.empty() ? treated_share_ : propensities_[row]; }
  bool is_extreme(Row row) const { return propensity(row) != fitted_propensity(row); }

  /// The inverse of the chance of a row's arm, which averages about 1 in each.
  double weight(Row row) const {
    return treated(row) ? treated_share_ / propensity(row) : (1 - treated_share_) / (1 - propensity(row));
  }

  /// The expected outcome, regardless of the arm.
  const CrossFit& response();
  const CrossFit& response_in(bool treated_arm);
  const Residuals& residuals();

  /// The outcome less the expected outcome that makes weighting by propensity doubly robust.
  double adjusted_outcome(Row row);

  /// A noisy but unbiased measure of the row's own effect.
  double doubly_robust_effect(Row row);

  /// Within strata it is weighted, so that the arms are alike.
  learn::Target outcome_target() const;

  /// With room for a value in every row of the table.
  learn::Target empty_target(learn::Loss loss) const;

  /// Quick settings, for a model of the outcome or the treatment.
  learn::BoostSettings supporting_settings() const;

 private:
  CrossFit cross_fit(const learn::Target& target, std::optional<bool> only_arm) const;
  void fit_propensities();

  const Experiment& experiment_;
  const learn::Features& features_;
  Rows rows_;
  Progress progress_;
  double treated_share_ = 0;
  double lowest_propensity_ = 0;
  double highest_propensity_ = 1;
  std::vector<double> propensities_;
  std::optional<CrossFit> response_;
  std::array<std::optional<CrossFit>, 2> arm_responses_;
  std::optional<Residuals> residuals_;
};

}  // namespace assay::uplift
