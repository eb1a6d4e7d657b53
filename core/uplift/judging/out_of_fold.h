#pragma once

#include "core/uplift/models/training.h"

namespace assay::uplift {

/// One model's scores for rows that it did not learn from.
struct OutOfFold {
  Method method = Method::Average;
  std::vector<float> scores;  ///< by row of the table; blank for a row that no split tests
  double inflation = 1;       ///< see Candidate
};

struct Folds {
  std::vector<study::Split> splits;  ///< of the rows of every arm
  std::vector<Names> features;       ///< as reselected on each one's training rows
};

Folds make_folds(const Experiment& experiment, const Settings& settings, std::vector<study::Split> splits,
                 const Progress& progress);

/// The average of the methods if there are several, each method, and last the response model.
std::vector<OutOfFold> score_out_of_fold(const Experiment& experiment, const learn::Features& features, ArmIndex arm,
                                         const Folds& folds, const Settings& settings, const Progress& progress);

/// The factor by which standard errors must grow, given each fold's scores for the same rows. Where scores are pure
/// noise, each pair of folds is counted twice, once from either side, and the variance doubles.
double jackknife_inflation(std::span<const std::vector<double>> scores_by_fold);

}  // namespace assay::uplift
