#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/random.h"

namespace assay::learn {

enum class BaseLearner { Tree, Stump, RandomTree, Linear, Svr };

/// Whatever is left unset is chosen to suit the size of the table.
struct BoostSettings {
  std::vector<BaseLearner> learners = {BaseLearner::Tree, BaseLearner::Stump, BaseLearner::RandomTree,
                                       BaseLearner::Linear, BaseLearner::Svr};
  std::optional<int> rounds;  ///< the most, or without `stop_early` exactly this many

  /// Without it, and with one learner, nothing is held out: one booster is fitted on all the rows.
  bool stop_early = true;
  std::optional<int> patience;  ///< the rounds without improvement after which it stops
  double copied_share = 0;      ///< of the rows, that are copies of others; the more, the later it stops

  /// Boosters in lockstep, from 1 to 5, each blind to its own share of the rows. The model is their mean.
  /// One is the quickest, but never fits the rows that it holds out.
  std::optional<int> boosters;

  std::optional<double> learning_rate;
  std::optional<int> leaves;
  std::optional<int> depth;
  std::optional<int> min_leaf_rows;
  std::optional<double> l2;  ///< the penalty on leaves, in units of Hessian
  std::optional<double> row_share;
  std::optional<double> column_share;
  std::optional<int> landmarks;

  std::vector<std::size_t> columns;  ///< indices into the encoding's columns; empty for all
  std::vector<int> monotone;         ///< empty, or -1, 0 or 1 for each of the encoding's columns; not for softmax
  bool keep_held_out = false;        ///< fills Fit::held_out_scores
  std::uint64_t seed = default_seed;
};

}  // namespace assay::learn
