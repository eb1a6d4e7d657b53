#pragma once

#include "ui/charts/painting/easel.h"
#include "ui/charts/painting/hit.h"

/// What the window paints over a plot, and exports leave out.
namespace assay::ui {

/// Outlines the hit, and sets its values in a bubble beside `pointer`, within `bounds`.
void paint_readout(const Easel& easel, const Hit& hit, QPointF pointer, const QRectF& bounds);

/// Thin bars along the area's edges that show which part of the plot is in view.
void paint_window_bars(const Easel& easel, const QRectF& area, const QRectF& window);

}  // namespace assay::ui
