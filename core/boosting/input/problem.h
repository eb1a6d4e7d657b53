#pragma once

#include "core/boosting/settings.h"
#include "core/study/study.h"

namespace assay::boosting {

/// The settings as they apply to a table: checked, with every guess made.
struct Problem {
  const Table& table;
  const Settings& settings;
  evaluate::Target target;  ///< its rows are those that take part
  learn::Target goal;       ///< the same for the booster, with the loss, weights and groups
  const Column* queries = nullptr;
  study::Study study;
  std::vector<study::Split> splits;  ///< none without testing
  Names notes;
  Names method;
};

Problem pose_problem(const Table& table, const Settings& settings, const Progress& progress);

}  // namespace assay::boosting
