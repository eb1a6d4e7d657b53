#pragma once

#include "ui/charts/marks/chart.h"

/// Series of x and y, for the plots that have them.
namespace assay::ui {

using SeriesList = std::vector<const Series*>;

SeriesList shown_series(const std::vector<Series>& series, const FigureLook& look);

/// Widens the extents to hold the series, with their intervals and the breadth and foot of any columns.
void include_series(const SeriesList& series, Extent& x, Extent& y);

/// If a series is called `highlight`, the others fade.
void paint_series(const PaintContext& context, Chart& chart, const SeriesList& series, const std::string& highlight);

void paint_error_bar(const PaintContext& context, QPointF low, QPointF high, double cap, const QColor& colour);

/// Up to `most` of `places`, evenly spread, from those within `area`.
std::vector<QPointF> spread_within(const QRectF& area, std::vector<QPointF> places, std::size_t most);

}  // namespace assay::ui
