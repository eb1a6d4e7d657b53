#pragma once

#include "core/explore/tabulate/cross_tab.h"

/// What a chart or a pivot leaves out, so as to say nothing of a few rows.
namespace assay::explore {

/// Whether each figure is one row's value, however large its group.
bool shows_extremes(const CrossTab& tab);

inline constexpr const char* extremes_left_out = "Smallest and largest values are left out, for each is one row's.";

/// Without the figures of groups under `least_rows` rows, the names of such classes, or the whiskers of any box.
CrossTab without_small_groups(CrossTab tab, std::size_t least_rows);

/// Also without each total that counts such a group, which subtraction would give away.
CrossTab without_small_groups_or_their_totals(const CrossTab& whole, std::size_t least_rows);

}  // namespace assay::explore
