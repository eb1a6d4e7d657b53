#pragma once

#include <vector>

#include "ui/charts/painting/paint_context.h"

namespace assay::ui {

struct Dot {
  QPointF place;
  QRgb colour = 0;
};

/// Paints dots that lie within `area`: the more, the smaller and fainter. Over a thousand become one bitmap, which
/// keeps painting quick and files small.
void paint_dots(const PaintContext& context, const QRectF& area, const std::vector<Dot>& dots);

}  // namespace assay::ui
