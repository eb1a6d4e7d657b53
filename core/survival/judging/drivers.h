#pragma once

#include "core/survival/models/hazard_model.h"

namespace assay::survival {

/// How a feature moves the hazard over some of the stages.
struct Influence {
  double size = 0;       ///< its mean absolute contribution to the log-odds of going
  std::string riskiest;  ///< the group of its values that it puts most at risk
};

struct Driver {
  std::string feature;
  Influence early;
  Influence late;
};

/// The stages in which the first half of the events fall are the early ones.
std::size_t early_stages(const Spells& spells, const Stages& stages);

/// Strongest first, each measured on rows that had reached those stages.
std::vector<Driver> find_drivers(const HazardModel& model, const Table& table, const Spells& spells,
                                 const Stages& stages, const Progress& progress);

}  // namespace assay::survival
