#pragma once

#include "core/attribution/journeys/journeys.h"
#include "core/attribution/judging/skill.h"

namespace assay::attribution {

/// Journeys dealt into five folds, a user's all into one. In a large table, only the first fold is held out.
class HeldOut {
 public:
  /// Some of one entry's journeys.
  struct Cell {
    std::uint32_t path;
    Code user;
    double conversions;
    double nulls;
  };
  using Fold = std::vector<Cell>;

  /// What a model loses on each of a cell's journeys.
  struct Loss {
    double if_converted;
    double if_not;
  };
  using Losses = std::vector<std::vector<Loss>>;  ///< by fold and cell

  HeldOut(const Journeys& journeys, int seed, const Progress& progress);

  const std::vector<Fold>& folds() const { return folds_; }

  /// `totals` by group, without the journeys of one fold.
  TotalsList training(std::size_t fold, const Grouping& grouping, TotalsList totals) const;

  /// The overall conversion rate without the journeys of one fold. Never 0 or 1.
  double base_rate(std::size_t fold) const { return base_rates_[fold]; }

  /// The losses of predicting, for the cells of one fold, the chance that `chances` gives their group.
  std::vector<Loss> losses(std::size_t fold, const Grouping& grouping, std::span<const double> chances) const;

  /// The mean of `a` less `b` per journey.
  Estimate difference(const Losses& a, const Losses& b) const;

  /// Against the base rate.
  Skill skill(const Losses& model) const;
  Skill skill(const Losses& model, const Losses& no_skill) const;

 private:
  double mean_loss(const Losses& model) const;
  Estimate auc(const Losses& model) const;

  std::vector<Fold> folds_;
  std::vector<double> base_rates_;
  JourneyTotals held_;
};

}  // namespace assay::attribution
