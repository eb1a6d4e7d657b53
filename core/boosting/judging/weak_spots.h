#pragma once

#include <optional>

#include "core/boosting/outcome.h"

/// Where a tested model of a number or of classes is at its worst.
namespace assay::boosting {

/// For a number, the size of its miss. For classes, the probability that did not go to the right one.
double miss_size(const evaluate::Predictions& predictions, std::size_t place);

/// Segments are sought in one half of the tested rows, and kept only if the other half bears them out, which also
/// gives their figures (as Athey and Imbens 2016 do for effects). The worst comes first.
std::vector<WeakSpot> find_weak_spots(const Outcome& outcome, const Table& table, int seed, const Progress& progress);

/// The tested rows with the largest misses, the largest first.
Rows find_worst_rows(const Evaluation& evaluation);

/// A highest value that far more of `rows` have than those just below it.
std::optional<Cap> find_cap(std::span<const double> values, std::span<const Row> rows);

}  // namespace assay::boosting
