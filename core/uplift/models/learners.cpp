// The T-, S- and X-learners (Künzel and others 2019), the R-learner (Nie and Wager 2021), the DR-learner
// (Kennedy 2023) and the transformed label (Jaśkowski and Jaroszewicz 2012).

#include "core/uplift/models/learners.h"

#include <algorithm>
#include <stdexcept>

#include "core/uplift/models/forest.h"
#include "core/uplift/models/s_learner.h"

namespace assay::uplift {
namespace {

using learn::BaseLearner;
using learn::Loss;

/// The meta-learners, each of which recasts the effect as something that a booster can fit.
class MetaLearners {
 public:
  MetaLearners(Training& training, const learn::Features& features, const Settings& settings)
      : training_(training), features_(features), settings_(settings) {}

  /// For a model of the outcome itself.
  learn::BoostSettings outcome_settings() const {
    learn::BoostSettings boosting = training_.supporting_settings();
    const bool huge = training_.rows().size() >= 1'000'000;
    boosting.learning_rate = huge ? 0.25 : 0.1;
    boosting.boosters = training_.rows().size() < 100'000 ? 3 : 1;
    boosting.rounds = settings_.trees.value_or(huge ? 200 : 500);
    boosting.stop_early = !settings_.trees || settings_.validation != study::Validation::None;
    boosting.column_share = settings_.feature_share;
    if (settings_.depth) {
      boosting.depth = settings_.depth;
      boosting.leaves = 1 << std::min(*settings_.depth, 8);
    }
    return boosting;
  }

  Scorer two_model() const { return difference_of_arms(outcome_settings()); }

  Scorer logistic() const {
    learn::BoostSettings boosting = outcome_settings();
    boosting.learners = {BaseLearner::Linear};
    // A few long steps all but reach the ridge solution. With few rows for each input, short ones stop well before it.
    constexpr double ample_rows_per_input = 50;
    const double smaller_arm = training_.smaller_share() * static_cast<double>(training_.rows().size());
    boosting.stop_early = smaller_arm < ample_rows_per_input * static_cast<double>(features_.bins().width());
    boosting.learning_rate = boosting.stop_early ? 0.04 : 0.2;
    boosting.rounds = boosting.stop_early ? 30 : 8;
    return difference_of_arms(boosting);
  }

  /// The model that rests on the smaller arm's outcomes gets the smaller weight.
  Scorer x() const {
    Scorer scorer;
    for (const bool arm : {false, true}) {
      const std::vector<double>& otherwise = training_.response_in(!arm).values;
      learn::Target target = training_.empty_target(Loss::Squared);
      const Rows rows = training_.rows_in(arm);
      for (const Row row : rows) target.values[row] = (arm ? 1 : -1) * (training_.outcome(row) - otherwise[row]);
      const double weight = arm ? 1 - training_.treated_share() : training_.treated_share();
      scorer.terms.push_back({weight, fit(target, rows, effect_settings())});
    }
    return scorer;
  }

  Scorer r() const {
    const Residuals& residuals = training_.residuals();
    learn::Target target = training_.empty_target(Loss::Squared);
    target.weights.assign(residuals.weights.begin(), residuals.weights.end());
    for (const Row row : training_.rows()) target.values[row] = residuals.products[row] / target.weights[row];
    return effect_model(target);
  }

  Scorer dr() const {
    learn::Target target = training_.empty_target(Loss::Squared);
    for (const Row row : training_.rows()) target.values[row] = training_.doubly_robust_effect(row);
    return effect_model(target);
  }

  Scorer transformed_number() const {
    double centre = 0;
    for (const Row row : training_.rows()) centre += training_.outcome(row);
    centre /= static_cast<double>(training_.rows().size());
    learn::Target target = training_.empty_target(Loss::Squared);
    for (const Row row : training_.rows()) {
      target.values[row] =
          (training_.treated(row) ? 1 : -1) * (training_.outcome(row) - centre) / chance_of_own_arm(row);
    }
    return effect_model(target);
  }

  /// Weighted so that the arms count equally, the chance that the outcome equals the treatment is (1 + effect) / 2.
  Scorer transformed_label() const {
    learn::Target target = training_.empty_target(Loss::Logistic);
    target.weights.resize(target.values.size());
    for (const Row row : training_.rows()) {
      target.values[row] = (training_.outcome(row) == 1) == training_.treated(row);
      target.weights[row] = 0.5 / chance_of_own_arm(row);
    }
    return {.offset = -1, .terms = {{2, fit(target, training_.rows(), effect_settings())}}};
  }

 private:
  /// An effect is a weak signal under much noise, so its trees are small and its leaves large.
  learn::BoostSettings effect_settings() const {
    learn::BoostSettings boosting = outcome_settings();
    if (!settings_.depth) boosting.leaves = training_.rows().size() < 200'000 ? 4 : 12;
    boosting.min_leaf_rows = training_.smallest_leaf();
    return boosting;
  }

  double chance_of_own_arm(Row row) const {
    return training_.treated(row) ? training_.propensity(row) : 1 - training_.propensity(row);
  }

  learn::Ensemble fit(const learn::Target& target, std::span<const Row> rows,
                      const learn::BoostSettings& boosting) const {
    return learn::fit(features_, target, rows, boosting, training_.progress()).ensemble;
  }

  Scorer effect_model(const learn::Target& target) const {
    return {.terms = {{1, fit(target, training_.rows(), effect_settings())}}};
  }

  Scorer difference_of_arms(const learn::BoostSettings& boosting) const {
    const learn::Target target = training_.outcome_target();
    return {.terms = {{1, fit(target, training_.rows_in(true), boosting)},
                      {-1, fit(target, training_.rows_in(false), boosting)}}};
  }

  Training& training_;
  const learn::Features& features_;
  const Settings& settings_;
};

}  // namespace

Scorer fit_method(Method method, Training& training, const learn::Features& features, const Settings& settings) {
  const MetaLearners learners(training, features, settings);
  switch (method) {
    case Method::TwoModel:
      return learners.two_model();
    case Method::Logistic:
      return learners.logistic();
    case Method::S:
      return fit_s_learner(training, features, learners.outcome_settings());
    case Method::X:
      return learners.x();
    case Method::R:
      return learners.r();
    case Method::Dr:
      return learners.dr();
    case Method::Transformed:
      return training.experiment().binary() ? learners.transformed_label() : learners.transformed_number();
    case Method::Forest:
      return fit_forest(training, features, settings);
    default:
      throw std::logic_error("not a method that can be fitted");
  }
}

}  // namespace assay::uplift
