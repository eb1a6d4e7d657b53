#pragma once

#include <vector>

#include "ui/charts/painting/paint_context.h"

namespace assay::ui {

struct LegendItem {
  std::string name;
  Ink ink = 0;
  Mark mark = Mark::Columns;
  double band = 0;  ///< the opacity of the band round a line, if it has one
  QRectF box;       ///< once painted; empty if there was no room
};

/// Paints rows of items at the top of `rect`, notes where each is, and gives the height taken.
double paint_legend(const PaintContext& context, const QRectF& rect, const QString& title,
                    std::vector<LegendItem>& legend, const FigureLook& look);

}  // namespace assay::ui
