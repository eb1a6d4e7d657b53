#pragma once

#include "ui/charts/marks/chart.h"
#include "ui/charts/painting/placed_mark.h"

/// Series of x and y, for the plots that have them.
namespace assay::ui {

using SeriesList = std::vector<const Series*>;

SeriesList shown_series(const std::vector<Series>& series, const FigureLook& look);

/// How strong the band of one of `all` looks, over the wider ones of its colour. 0 if it has none.
double band_strength(const std::vector<Series>& all, const Series& series);

/// Where one of `all` is drawn: its y, or for an area the top of the stack so far.
std::vector<double> heights_of(const SeriesList& all, const Series& series);

/// The columns or points of one of `all`, whose index in its plot is `within`.
std::vector<PlacedMark> series_marks(const PlotAxes& axes, const SeriesList& all, const Series& series,
                                     std::uint32_t within);

/// Widens the extents to hold the series, with their intervals and the breadth and foot of any columns.
void include_series(const SeriesList& series, Extent& x, Extent& y);

/// If a series is called `highlight`, the others fade.
void paint_series(const PaintContext& context, Chart& chart, const SeriesList& series, const std::string& highlight);

void paint_error_bar(const PaintContext& context, QPointF low, QPointF high, double cap, const QColor& colour);

/// Up to `most` of `places`, evenly spread, from those within `area`.
std::vector<QPointF> spread_within(const QRectF& area, std::vector<QPointF> places, std::size_t most);

}  // namespace assay::ui
