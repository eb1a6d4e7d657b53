#pragma once

#include <QPixmap>

#include "ui/charts/drawings/drawing.h"

/// Selecting a drawing's marks, and showing which are selected.
namespace assay::ui {

/// The mark at `place`, or else those that `hit` outlines.
Brush brush_at(const Drawing& drawing, QPointF place, const Hit& hit);
Brush brush_in(const Drawing& drawing, const QRectF& box);

/// Paints over the drawing, whose picture is `plain`.
void paint_selected(const PaintContext& context, const Drawing& drawing, const MarkShares& shares,
                    const QPixmap& plain);

}  // namespace assay::ui
