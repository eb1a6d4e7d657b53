#pragma once

#include "core/boosting/settings.h"
#include "core/study/study.h"

namespace assay::boosting {

/// The settings as they apply to a table: checked, with every guess made.
struct Problem {
  const Table& table;
  const Settings& settings;
  evaluate::Target target;  ///< its rows are those that take part; its values are kept only for testing
  learn::Target goal;       ///< the same for the booster, with the loss, weights and groups
  const Column* queries = nullptr;
  study::Study study;
  std::vector<study::Split> splits;  ///< none without testing
  Names notes;
  Names method;
};

Problem pose_problem(const Table& table, const Settings& settings, const Progress& progress);

/// Whether a row takes part. A weight too small to divide by counts as zero.
inline bool carries_weight(double weight) { return weight > 1e-100; }

}  // namespace assay::boosting
