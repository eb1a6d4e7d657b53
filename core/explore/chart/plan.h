#pragma once

#include "core/explore/chart/settings.h"

namespace assay::explore {

/// The settings with nothing left automatic, and each column in the part that it can play.
struct ChartPlan {
  ChartType type = ChartType::Bar;
  std::string across;  ///< may be empty for a box plot
  std::string within;  ///< the colours, or a heat map's lines
  std::string shade;   ///< a scatter's colour, where it is a quantity or a time
  std::string panels;
  Aggregate aggregate;
  bool is_along_time = false;
  Grain grain = Grain::Automatic;
  Sorting sorting = Sorting::Automatic;
  std::optional<int> most;
  bool has_intervals = false;
  bool has_smoother = false;
  bool log_x = false;
  bool log_y = false;

  bool is_empty() const { return across.empty() && aggregate.column.empty(); }
};

/// A plan, and what else the user could choose for these columns.
struct ChartOffer {
  ChartPlan plan;
  std::vector<ChartType> types;
  std::vector<Field> options;  ///< those that have an effect; the statistic's `initial` is the one in force
};

/// Quick enough for the window's thread. Passes over columns that the table lacks.
ChartOffer plan_chart(const Table& table, const ChartSettings& settings);

}  // namespace assay::explore
