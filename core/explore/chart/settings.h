#pragma once

#include <optional>

#include "core/base/schema.h"
#include "core/explore/tabulate/cross_tab.h"

namespace assay::explore {

enum class ChartType { Automatic, Bar, Stacked, Line, Area, Histogram, Box, Scatter, HeatMap };
enum class Intervals { Automatic, Shown, Hidden };

struct ChartSettings {
  std::string x;
  std::string y;
  std::string colour;
  std::string panels;
  ChartType type = ChartType::Automatic;
  Statistic statistic = Statistic::Automatic;
  std::string level;
  Grain grain = Grain::Automatic;
  Sorting sorting = Sorting::Automatic;
  std::optional<int> most;
  Intervals intervals = Intervals::Automatic;
  bool hides_smoother = false;
  bool log_x = false;
  bool log_y = false;
};

const std::vector<Choice>& chart_type_choices();
const Schema<ChartSettings>& chart_schema();

}  // namespace assay::explore
