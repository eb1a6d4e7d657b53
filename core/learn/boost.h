#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/learn/model.h"
#include "core/learn/settings.h"

namespace assay::learn {

struct Fit {
  Ensemble ensemble;

  /// The loss after each round tried, on the fitted rows and on the held-out ones (empty if there are none).
  /// Held-out rows steered the fit, so their loss flatters it and is never to be reported as its quality.
  std::vector<double> training_curve;
  std::vector<double> held_out_curve;
  std::vector<BaseLearner> winners;  ///< of each round tried
  std::size_t rounds = 0;            ///< how many of them the ensemble keeps

  /// Laid out like raw_scores() of the fitted rows: each one's score from the booster that was blind to it, or blank.
  /// Which rows those are depends on the target, rows, boosters and seed, and not on the columns.
  std::vector<double> held_out_scores;

  std::vector<double> importance;  ///< each of the encoding's columns' share of the training gain; all zero if none
  BoostSettings settings;          ///< with every choice filled in
};

/// Draws the learning curve through `progress` as it goes. Refuses a fit with no rows, no weight or no learners.
Fit fit(const Features& features, const Target& target, std::span<const Row> rows, const BoostSettings& settings = {},
        const Progress& progress = {});

/// For trials of settings on the same rows: the folds, and the equations of the linear and kernel learners, are made
/// once. `features` and `rows` must outlive it.
class Fitter {
 public:
  Fitter(const Features& features, const Target& target, std::span<const Row> rows, const BoostSettings& settings,
         const Progress& progress = {});
  ~Fitter();

  /// The same as fit(). `settings` may differ from the constructor's only in the learning rate, what limits a tree,
  /// and by having fewer learners.
  Fit fit(const BoostSettings& settings, const Progress& progress = {}) const;

 private:
  struct Setup;
  std::unique_ptr<const Setup> setup_;
};

/// The axis title of a learning curve, such as "Log loss" or "Root mean squared error".
std::string_view curve_title(Loss loss);

}  // namespace assay::learn
