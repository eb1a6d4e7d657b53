#pragma once

#include <array>
#include <span>
#include <string>

#include "core/learn/features/features.h"
#include "core/learn/trees/tree.h"

namespace assay::uplift {

/// The number with the fewest digits that is at least `low` and below `high`.
double roundest_between(double low, double high);

/// A number or date of this column, with every digit that it has.
std::string bound_in_words(const Column& column, double bound);

/// A split's two sides in words, left first, as they apply to the `rows` that reach it.
std::array<std::string, 2> split_in_words(const learn::Tree& tree, std::size_t node, const learn::Features& features,
                                          const Table& table, std::span<const Row> rows);

}  // namespace assay::uplift
