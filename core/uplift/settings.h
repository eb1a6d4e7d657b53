#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/base/schema.h"
#include "core/study/assignment.h"
#include "core/study/feature_selector.h"
#include "core/uplift/models/method.h"

namespace assay::uplift {

enum class Design { Auto, Randomised, Observational };
enum class Want { Auto, More, Less };
enum class BlankOutcome { Ask, Zero, Unknown };
enum class Explain { Auto, None };

struct Settings : study::ExperimentSettings, study::SelectorSettings {
  std::string treatment;
  std::string control;
  Names treated;
  std::string outcome;
  Names metrics;
  Names segments;
  Names sub_arms;
  std::string positive;
  Want want = Want::Auto;
  Design design = Design::Auto;
  BlankOutcome blank_outcome = BlankOutcome::Ask;
  std::string score;
  std::vector<Method> methods;
  std::optional<int> trees;
  std::optional<int> depth;
  std::optional<double> feature_share;
  study::Validation validation = study::Validation::Automatic;
  int bootstrap = 400;
  Explain explain = Explain::Auto;
  int seed = default_seed;
};

const Schema<Settings>& settings_schema();

/// Those asked for, each once; or else the default ones, unless there is a score to evaluate.
std::vector<Method> methods_to_fit(const Settings& settings);

}  // namespace assay::uplift
