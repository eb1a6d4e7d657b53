#pragma once

#include "ui/charts/axes/plot_axes.h"
#include "ui/charts/axes/ticks.h"
#include "ui/charts/painting/paint_context.h"

namespace assay::ui {

/// What an axis of Qt Charts is to write, as the HTML that it reads: escaped, and wrapped or shortened to fit.
struct AxisLabels {
  QString title;
  std::vector<Tick> ticks;  ///< at pixels
  int angle = 0;
  double margin = 0;  ///< the room that they take beside the area
};

AxisLabels left_labels(const PaintContext& context, const PlotAxes& axes);
AxisLabels bottom_labels(const PaintContext& context, const PlotAxes& axes);

}  // namespace assay::ui
