#pragma once

#include <cstdint>
#include <string>

#include "core/base/values.h"
#include "core/planning/power.h"
#include "core/planning/settings.h"
#include "core/table/table.h"

namespace assay::planning {

struct Outcome {
  TestDesign design;
  double lift = 0;
  double power = 0;
  std::optional<double> per_day;
  Names stratify;
  std::string cluster;
  int seed = default_seed;
};

/// Refuses figures that describe no test. The table may be empty.
Outcome run(const Table& table, const Settings& settings);

/// A test of the size in force.
struct Size {
  double people = 0;
  double control = 0;
  double per_treatment = 0;
  double detectable = 0;  ///< the smallest lift, with the wanted power
  double power = 0;       ///< for the wanted lift
  double days = 0;        ///< blank without the people a day
};

Size size_of(const Outcome& outcome, const View& view);

}  // namespace assay::planning
