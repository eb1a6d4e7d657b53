#pragma once

#include "core/attribution/outcome.h"
#include "core/attribution/view.h"

namespace assay::attribution {

/// A channel, or a member of one, with its row of a Grid.
struct ChannelCells {
  Member member;
  std::vector<double> cells;
};

/// The rows of a table's grid, with each cell that was `typed` in its place.
std::vector<ChannelCells> cells_in_force(const Outcome& outcome, const Grid& table, const Grid& typed);

/// A row with a commission, if there is any.
std::optional<ChannelCells> largest_commission(const Outcome& outcome, const View& view);

/// Nothing where only the user knows: commissions of at most 1 may be fractions or percentages.
std::optional<Commission> commission_in_force(const Outcome& outcome, const View& view);

/// What each channel cost in all. It is blank for one with a commission whose meaning is not known.
std::vector<double> spend_by_channel(const Outcome& outcome, const View& view);

/// Blank without spend, or without credit. So is an end of the interval that the credit's zero leaves open.
Estimate cost_per_conversion(double spend, const Estimate& conversions);

/// Value per unit of spend; blank without spend.
Estimate return_on_spend(double spend, const Estimate& value);

}  // namespace assay::attribution
