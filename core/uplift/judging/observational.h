#pragma once

#include <vector>

#include "core/base/statistics.h"
#include "core/uplift/input/sample.h"
#include "core/uplift/judging/balance.h"

/// Comparing arms that were not randomised. In each, `sample` holds the training's rows.
namespace assay::uplift {

class Training;

inline constexpr std::size_t overlap_bins = 20;

/// Those whose average effect can be known.
enum class Population {
  Everyone,
  Treated,  ///< many of the control have no counterpart among the treated (Hahn 1998)
  Overlap,  ///< many of the treated have none in the control (Li, Morgan and Zaslavsky 2018)
};

/// The propensities of an observational comparison.
struct Overlap {
  std::vector<double> treated;  ///< the share of the arm in each twentieth of the range from 0 to 1
  std::vector<double> control;
  double extreme_share = 0;  ///< of rows with hardly a counterpart in the other arm
  Population population = Population::Everyone;

  // Both are empty where the population is everyone.
  Rows comparable;                ///< the rows with counterparts in both arms, which alone are ranked
  std::vector<Imbalance> traits;  ///< how the population differs most from the other rows
};

Population population_of(const Training& training);

/// Refuses when hardly any rows have a counterpart in the other arm.
Overlap measure_overlap(const Sample& sample, const Training& training);

/// Weights each row by the inverse of the chance of its arm, keeping the arms' sizes.
void weight_by_propensity(Sample& sample, const Training& training);

/// Takes from each outcome what the features explain, so that weighted differences are doubly robust.
void adjust_outcomes(Sample& sample, Training& training);

/// Augmented inverse propensity weighting (Robins, Rotnitzky and Zhao 1994).
Estimate doubly_robust_average(const Sample& sample, Training& training, Population population);

}  // namespace assay::uplift
