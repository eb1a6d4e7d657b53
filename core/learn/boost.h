#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/random.h"
#include "core/learn/model.h"

namespace assay::learn {

enum class Learner { Tree, Stump, RandomTree, Linear, Svr };

/// Whatever is left unset is chosen to suit the size of the table.
struct BoostSettings {
  std::vector<Learner> learners = {Learner::Tree, Learner::Stump, Learner::RandomTree, Learner::Linear, Learner::Svr};
  std::optional<int> rounds;  ///< the most, or without `stop_early` exactly this many

  /// Without it, and with one learner, nothing is held out: one booster is fitted on all the rows.
  bool stop_early = true;
  std::optional<int> patience;  ///< the rounds without improvement after which it stops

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

struct Fit {
  Ensemble ensemble;

  /// The loss after each round tried, on the fitted rows and on the held-out ones (empty if there are none).
  /// Held-out rows steered the fit, so their loss flatters it and is never to be reported as its quality.
  std::vector<double> training_curve;
  std::vector<double> held_out_curve;
  std::vector<Learner> winners;  ///< of each round tried
  std::size_t rounds = 0;        ///< how many of them the ensemble keeps

  /// Laid out like raw_scores() of the fitted rows: each one's score from the booster that was blind to it, or blank.
  /// Which rows those are depends on the target, rows, boosters and seed, and not on the columns.
  std::vector<double> held_out_scores;

  std::vector<double> importance;  ///< each of the encoding's columns' share of the training gain; all zero if none
  BoostSettings settings;          ///< with every choice filled in
};

/// Draws the learning curve through `progress` as it goes. Refuses a fit with no rows, no weight or no learners.
Fit fit(const Features& features, const Target& target, std::span<const Row> rows, const BoostSettings& settings = {},
        const Progress& progress = {});

/// The axis title of a learning curve, such as "Log loss" or "Root mean squared error".
std::string_view curve_title(Loss loss);

}  // namespace assay::learn
