#pragma once

#include "core/learn/model.h"
#include "core/survival/models/stages.h"

/// Boosting of the hazard, on a row for each stage that a spell reached (Tutz and Schmid 2016). The stage is an input,
/// so a feature may act early and not late.
namespace assay::survival {

struct HazardModel {
  /// Its last two columns are the stage and `pooled`. Without features there is none, and all rows have one curve.
  std::optional<learn::Model> booster;
  std::vector<double> pooled;   ///< for each stage, the log-odds of going among all rows
  std::vector<double> offsets;  ///< for each stage, what brings the booster's expected events to those observed

  Names features() const;
  Curves curves(const Table& table, std::span<const Row> rows, const Progress& progress) const;

  /// With nothing about fewer than `least_rows` rows of the table that it was fitted on.
  HazardModel anonymised(const Table& table, std::size_t least_rows) const;

  /// On the log-odds of going, for each of `rows` in the stage beside it. Needs a booster.
  learn::Contributions explain(const Table& table, std::span<const Row> rows, std::span<const std::size_t> stages,
                               const Progress& progress) const;
};

inline constexpr std::size_t stage_columns = 2;

/// `groups` is empty, or by row of the table.
HazardModel fit_hazards(const Table& table, const Names& features, const Spells& spells, const Stages& stages,
                        std::span<const Code> groups, int seed, const Progress& progress);

}  // namespace assay::survival
