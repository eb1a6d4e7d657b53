#pragma once

#include "core/study/settings.h"

namespace assay::survival {

enum class Unit { Unnamed, Hours, Days, Weeks, Months, Years, Stages };

struct Settings : study::Settings {
  std::string duration;
  std::string event;
  Names happened;  ///< the values of `event` that mean so
  std::string start;
  std::string end;
  std::string until;
  std::string value;
  Unit unit = Unit::Unnamed;
  int seed = default_seed;
};

const Schema<Settings>& settings_schema();

}  // namespace assay::survival
