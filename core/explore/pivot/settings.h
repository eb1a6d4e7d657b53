#pragma once

#include "core/base/schema.h"
#include "core/explore/tabulate/cross_tab.h"

namespace assay::explore {

enum class Percentages { None, OfRow, OfColumn, OfTotal };
enum class Shading { BySize, AgainstExpected, None };

struct PivotSettings {
  Names rows;
  Names columns;
  Names values;
  Statistic statistic = Statistic::Automatic;
  std::string level;
  Percentages percentages = Percentages::None;
  Grain grain = Grain::Automatic;
  Sorting sorting = Sorting::Automatic;
  Shading shading = Shading::BySize;
};

const Schema<PivotSettings>& pivot_schema();

/// One for each of the values, or one that counts rows. Passes over columns that the table lacks.
std::vector<Aggregate> pivot_aggregates(const Table& table, const PivotSettings& settings);

/// The settings that have an effect on these columns. The statistic's `initial` is the one in force.
std::vector<Field> pivot_options(const Table& table, const PivotSettings& settings);

}  // namespace assay::explore
