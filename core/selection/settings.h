#pragma once

#include "core/base/random.h"
#include "core/selection/input/choices.h"
#include "core/study/study.h"

namespace assay::selection {

struct Settings : evaluate::TargetSettings, study::PredictionSettings {
  study::Validation validation = study::Validation::Automatic;
  Method method = Method::Hierarchy;
  std::optional<int> max_features;
  Names known;
  Names pin;
  bool measure_leaving_out = false;
  Names bar;  ///< left out at a measured cost, as released scripts and projects ask for it
  Names swap_out;
  Names swap_in;
  bool compare = false;
  JudgeKind judge = JudgeKind::Automatic;
  Criterion criterion = Criterion::Bic;
  double group_correlation = 0.8;
  std::optional<int> sample_rows;
  int seed = default_seed;
};

/// The columns that the user does without, however that was asked.
Names left_out_by_user(const Settings& settings);

const Schema<Settings>& settings_schema();

}  // namespace assay::selection
