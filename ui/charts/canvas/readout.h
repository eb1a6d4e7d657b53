#pragma once

#include "ui/charts/painting/hit.h"
#include "ui/charts/painting/paint_context.h"

/// What the window paints over a plot, and exports leave out.
namespace assay::ui {

/// Outlines the hit, and sets its values in a bubble beside `pointer`, within `bounds`.
void paint_readout(const PaintContext& context, const Hit& hit, QPointF pointer, const QRectF& bounds);

/// Thin bars along the area's edges that show which part of the plot is in view.
void paint_window_bars(const PaintContext& context, const QRectF& area, const QRectF& window);

}  // namespace assay::ui
