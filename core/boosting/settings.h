#pragma once

#include "core/learn/settings.h"
#include "core/learn/target.h"
#include "core/study/feature_selector.h"
#include "core/study/study.h"

namespace assay::boosting {

enum class Explain { Sample, None };

struct Settings : evaluate::TargetSettings, study::PredictionSettings, study::SelectorSettings {
  std::string group;
  int ranking_depth = 10;

  std::vector<learn::BaseLearner> learners = learn::BoostSettings().learners;
  std::string loss = "auto";  ///< for regression: each other task has its own
  double quantile = 0.5;
  std::optional<double> huber_delta;
  std::string weight;
  Names increasing;
  Names decreasing;

  study::Validation validation = study::Validation::Automatic;
  int folds = 5;
  std::optional<double> test_share;
  bool compare = false;
  std::optional<int> tune;

  std::optional<int> rounds;
  std::optional<double> learning_rate;
  std::optional<int> leaves;
  std::optional<int> depth;
  std::optional<int> min_leaf_rows;
  std::optional<double> l2;
  std::optional<double> row_share;
  std::optional<double> column_share;
  std::optional<int> landmarks;

  Explain explain = Explain::Sample;
  int seed = default_seed;
};

const Schema<Settings>& settings_schema();

/// A learner's key in the settings, and its name for reading.
const Choice& learner_choice(learn::BaseLearner learner);

/// Such as "squared" or "logistic".
std::string loss_name(learn::Loss loss);

/// The loss of that name, or nothing for "auto".
std::optional<learn::Loss> loss_named(std::string_view name);

}  // namespace assay::boosting
