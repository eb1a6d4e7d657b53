#pragma once

#include <span>

#include "core/learn/model.h"

/// Takes out of a fitted model all that is about fewer than `least_rows` of the `table` that it was fitted on:
/// - a rarer category is forgotten, and is then scored like one that was never seen;
/// - thresholds are round numbers that no row has, with that many rows between them;
/// - a smaller branch of a tree is cut off, and its rows go with their neighbours;
/// - each landmark of a kernel is the mean of that many rows, and the weights are fitted again.
namespace assay::learn {

Model anonymised(Model model, const Table& table, std::size_t least_rows);

/// The same for ensembles that share one encoding.
void anonymise(Encoding& encoding, std::span<Ensemble* const> ensembles, const Table& table, std::size_t least_rows);

}  // namespace assay::learn
