#pragma once

#include <QCoreApplication>
#include <memory>

#include "ui/charts/marks/marker_layer.h"
#include "ui/charts/painting/figure_access.h"
#include "ui/charts/painting/hit.h"
#include "ui/charts/painting/legend.h"
#include "ui/charts/painting/placed_mark.h"

namespace assay::ui {

/// A figure as the window, an image or a report shows it. Places are those of the last paint.
class Drawing {
  Q_DECLARE_TR_FUNCTIONS(Drawing)

 public:
  /// The figure must outlive the drawing.
  static std::unique_ptr<Drawing> of(const Figure& figure);

  Drawing(const Drawing&) = delete;
  Drawing& operator=(const Drawing&) = delete;
  virtual ~Drawing() = default;

  /// Fills `rect`, writing in the painter's font.
  void paint(QPainter& painter, const QRectF& rect, const Theme& theme, const FigureLook& look);

  Hit hit(QPointF place) const;

  /// The part that zooms and pans.
  const QRectF& area() const { return area_; }

  /// Empty for one item alone, unless that is hidden and must be able to come back.
  const std::vector<LegendItem>& legend() const { return legend_; }

  virtual double preferred_height(double width, const FigureLook& look) const;

  /// The smallest window worth showing. A side of 1 does not zoom.
  virtual QSizeF closest_zoom() const { return {1e-3, 1e-3}; }

  /// The places that the arrow keys visit, in order.
  virtual std::vector<QPointF> stops() const = 0;

  /// The look after a click on something with this Hit::toggle.
  virtual FigureLook toggled(FigureLook look, const std::string& key) const;

  const MarkerLayer& markers() const { return markers_; }
  MarkerLayer& markers() { return markers_; }

  /// Those on show that may stand for rows.
  virtual std::vector<PlacedMark> marks() const { return {}; }

  /// What a box of pixels covers, where rows are placed by two numbers.
  virtual std::optional<PlotRegion> region_in(const QRectF& /*box*/) const { return {}; }

  /// Marks what holds `text`, and counts it.
  virtual std::size_t search(const QString& /*text*/) { return 0; }

  /// The look that brings one of the search's matches into view.
  virtual FigureLook revealing(std::size_t /*match*/, const FigureLook& look) const { return look; }

 protected:
  explicit Drawing(const Figure& figure) : figure_(figure), markers_(figure) {}

  const Figure& figure() const { return figure_; }

  /// Passes over an item without a name, or with one that is there already.
  void add_to_legend(LegendItem item);
  void set_legend_title(const std::string& title) { legend_title_ = one_line(title); }

  /// The height that the legend is likely to take.
  double legend_height(double width) const;

  virtual bool has_data() const = 0;

  /// Paints all but the legend, and gives the area.
  virtual QRectF paint_plot(const PaintContext& context, const QRectF& rect, const FigureLook& look) = 0;
  virtual Hit hit_plot(QPointF place) const = 0;

 private:
  const Figure& figure_;
  MarkerLayer markers_;
  std::vector<LegendItem> items_;
  std::vector<LegendItem> legend_;  ///< as last painted
  QString legend_title_;
  QRectF area_;
};

}  // namespace assay::ui
