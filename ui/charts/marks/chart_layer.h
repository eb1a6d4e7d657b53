#pragma once

#include <QPainter>
#include <memory>
#include <vector>

class QAbstractSeries;

namespace assay::ui {

/// Qt Charts makes an item of every bar and point, and is too slow for more than these.
inline constexpr int most_chart_items = 400;

struct LaneBar {
  double from = 0;
  double to = 0;
  QColor colour;
};

/// Bars of one thickness at even steps, from the top down or from the left.
struct Lane {
  bool horizontal = true;
  double first_middle = 0;
  double pitch = 1;
  double thickness = 1;
  std::vector<LaneBar> bars;
};

/// Marks for Qt Charts to draw within an area. All places are the painter's pixels, and none is blank. Past the numbers
/// that Qt Charts draws within a frame, marks go straight to the painter.
class ChartLayer {
 public:
  ChartLayer(QPainter& painter, const QRectF& area);
  ~ChartLayer();

  void add_line(const QPolygonF& points, const QPen& pen);
  void add_area(const QPolygonF& upper, const QPolygonF& lower, const QColor& colour);
  void add_points(const QPolygonF& points, double diameter, const QColor& colour, const QColor& edge);

  /// Paints what was added, and forgets it.
  void flush();

  void paint_lane(const Lane& lane);

 private:
  bool is_full() const;
  void render(const QRectF& ranges);

  QPainter& painter_;
  QRectF area_;
  std::vector<std::unique_ptr<QAbstractSeries>> series_;
};

}  // namespace assay::ui
