#pragma once

#include <vector>

#include "core/analysis/figure.h"

namespace assay::ui {

struct Bar {
  Estimate estimate;
  double from = 0;
  double to = 0;
  Ink ink = 0;
  const Box* box = nullptr;  ///< if so, the bar spans its quartiles
};

struct BarRun {
  const BarSeries* series = nullptr;
  std::vector<Bar> bars;  ///< one for each category; a blank one has no length
};

/// Where each bar of the series on show starts and ends, in the plot's own units.
std::vector<BarRun> runs_of(const BarPlot& plot, const FigureLook& look);

}  // namespace assay::ui
