#pragma once

#include <array>

#include "core/boosting/outcome.h"

namespace assay::boosting {

/// Some of the tested rows.
struct TestedPart {
  Rows rows;
  evaluate::Predictions predictions;
  double inflation = 1;

  evaluate::Sampling sampling() const { return {predictions.weights, predictions.groups, inflation}; }

  /// The average of `values`, one for each row, over those for which `holds` is `wanted`.
  evaluate::Average average_where(std::vector<double> values, const std::vector<bool>& holds, bool wanted = true) const;
};

/// `places` index the evaluation's rows.
TestedPart tested_part(const Evaluation& evaluation, std::span<const Row> places);

/// Up to 100,000 of the tested rows in two halves at random, which part no group.
std::array<TestedPart, 2> tested_halves(const Evaluation& evaluation, int seed);

}  // namespace assay::boosting
