#pragma once

#include "core/boosting/settings.h"
#include "core/evaluate/splits.h"

namespace assay::boosting {

/// The settings as they apply to a table: checked, with every guess made.
struct Problem {
  const Table& table;
  const Settings& settings;
  evaluate::Target target;  ///< its rows are those that take part; its values are kept only for testing
  learn::Target goal;       ///< the same for the booster, with the loss, weights and groups
  const Column* queries = nullptr;
  const Column* clusters = nullptr;  ///< rows that share a value of it are not independent
  evaluate::Screening screening;
  std::vector<evaluate::Split> splits;  ///< none without testing
  std::string unheeded_time;            ///< as in Outcome
  Names notes;
  Names method;

  /// The column whose values intervals count as the independent units, or null if rows are.
  const Column* units() const { return queries ? queries : clusters; }
};

Problem pose_problem(const Table& table, const Settings& settings, const Progress& progress);

/// Whether a row takes part. A weight too small to divide by counts as zero.
inline bool carries_weight(double weight) { return weight > 1e-100; }

}  // namespace assay::boosting
