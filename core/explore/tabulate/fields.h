#pragma once

#include "core/analysis/action.h"
#include "core/explore/tabulate/cross_tab.h"

/// The settings that charts and pivots share.
namespace assay::explore {

Field statistic_field();
Field level_field();
Field grain_field();
Field sorting_field();

/// The export of every cell, as a flag and as a button.
Field numbers_export();
Action numbers_action();

/// Of `fields`, the one with this key.
Field field_named(const std::vector<Field>& fields, std::string_view key);

/// The statistic's field with only those `offered`, and then that of a rate's level. Each holds the value in force.
std::vector<Field> aggregate_options(const Table& table, const Aggregate& aggregate,
                                     const std::vector<Statistic>& offered);

}  // namespace assay::explore
