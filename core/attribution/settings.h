#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/base/schema.h"

namespace assay::attribution {

enum class Shape { Log, Paths, Steps };

enum class Model { First, Last, LastNonDirect, Linear, Position, Decay, Equal, Markov, Shapley, Calibrated };

enum class PeriodLength { Week, Month, Quarter };

double days_in(PeriodLength length);
const std::vector<Choice>& period_choices();

inline bool is_rule(Model model) {
  return model != Model::Markov && model != Model::Shapley && model != Model::Calibrated;
}

const std::vector<Choice>& model_choices();
const std::string& model_key(Model model);
const std::string& model_name(Model model);
/// Those that a run can give. The calibrated model is made from one of them, once there are lift tests.
std::vector<Model> every_model();

struct Settings {
  std::optional<Shape> shape;

  std::string user;
  std::string time;
  std::string channel;
  std::string converted;
  Names conversion_events;
  std::string order_id;
  std::optional<double> duplicate_seconds;
  bool keep_duplicates = false;
  bool keep_robots = false;

  std::string path;
  std::string separator;
  Names steps;
  std::string conversions;
  std::string nulls;
  std::string journeys;
  std::string conversion_step;
  std::string loss_step;
  bool all_converted = false;

  std::string value;

  std::string by;
  std::optional<PeriodLength> period;
  std::string event;
  Names funnel_steps;
  std::string funnel;
  std::string tested_channel;

  std::optional<double> lookback;
  std::optional<double> gap;
  std::string from;
  std::string until;
  double open_days = 7;
  bool exclude_open = false;
  bool merge_repeats = false;
  std::string drop;
  std::string groups;
  std::optional<int> max_channels;

  std::vector<Model> models = every_model();
  std::string direct;
  double half_life = 7;
  std::string order = "auto";
  bool separate_solo = false;
  bool pair_terms = false;
  std::optional<int> resamples;
  int seed = default_seed;
};

const Schema<Settings>& settings_schema();

/// The shape that the settings name, or else the one that their roles belong to.
std::optional<Shape> shape_of(const Settings& settings);

/// The Markov order, unless it is left to be chosen.
std::optional<int> order_asked_for(const Settings& settings);

}  // namespace assay::attribution
