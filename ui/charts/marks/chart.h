#pragma once

#include <QGraphicsScene>
#include <vector>

#include "ui/charts/axes/plot_axes.h"
#include "ui/charts/painting/paint_context.h"

class QAbstractAxis;
class QAbstractSeries;
class QChart;

namespace assay::ui {

struct BarSpan {
  double from = 0;
  double to = 0;
  QColor colour;
};

/// A QChart for one painting of a plot with axes. It is painted in layers (grid, series, labels), so that the marks
/// that Qt Charts lacks can go between them. All places are the painter's pixels, and none is blank.
class Chart {
 public:
  Chart(const PaintContext& context, const QRectF& rect, AxisSpec x, AxisSpec y, const QRectF& window);

  const PlotAxes& axes() const { return axes_; }

  void add_line(const QPolygonF& points, const QPen& pen);
  void add_area(const QPolygonF& upper, const QPolygonF& lower, const QColor& colour);
  void add_scatter(const QPolygonF& points, double diameter, const QColor& colour);

  /// With a band behind the highlighted name.
  void paint_grid();

  /// Those added since the last call.
  void paint_series();

  /// One bar for each name on show, `offset` from the name's middle.
  void paint_bars(const std::vector<BarSpan>& bars, double offset, double thickness);

  /// Also trims the marks to the area.
  void paint_labels();

 private:
  void add(QAbstractSeries* series, QAbstractAxis* one, QAbstractAxis* other);

  /// Without Qt Charts. `first` is the middle of the first bar.
  void paint_many_bars(const std::vector<BarSpan>& bars, double first, double pitch, double thickness);
  void show_text(bool shown);
  void render();

  const PaintContext& context_;
  PlotAxes axes_;
  QGraphicsScene scene_;
  QChart* chart_;
  QAbstractAxis* x_ = nullptr;
  QAbstractAxis* y_ = nullptr;
};

}  // namespace assay::ui
