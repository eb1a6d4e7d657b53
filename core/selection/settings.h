#pragma once

#include "core/base/random.h"
#include "core/selection/input/choices.h"
#include "core/study/study.h"

namespace assay::selection {

struct Settings : evaluate::TargetSettings, study::PredictionSettings {
  study::Validation validation = study::Validation::Automatic;
  Method method = Method::Hierarchy;
  std::optional<int> max_features;
  Names pin;
  Names bar;
  bool compare = false;
  JudgeKind judge = JudgeKind::Automatic;
  Criterion criterion = Criterion::Bic;
  double group_correlation = 0.8;
  std::optional<int> sample_rows;
  int seed = default_seed;
};

const Schema<Settings>& settings_schema();

}  // namespace assay::selection
