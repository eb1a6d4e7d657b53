#pragma once

#include "core/boosting/outcome.h"
#include "core/learn/contributions.h"

namespace assay::boosting {

/// For a few rows of a table of any size.
learn::Contributions explain_rows(const learn::Model& model, const Table& table, std::span<const Row> rows,
                                  const Progress& progress = {});

/// Explains as many of `rows` as a couple of seconds allow. `weights` is empty, or has one for each row of the table.
Explanation explain_sample(const learn::Model& model, const Table& table, std::span<const Row> rows,
                           std::span<const double> weights, int seed, const Progress& progress);

}  // namespace assay::boosting
