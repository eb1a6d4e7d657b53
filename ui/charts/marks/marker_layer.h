#pragma once

#include <span>

#include "ui/charts/axes/plot_axes.h"
#include "ui/charts/painting/hit.h"
#include "ui/charts/painting/paint_context.h"

namespace assay::ui {

/// A plot's markers: labelled lines across it, of which upright ones may have a handle. Places are those of the last
/// paint.
class MarkerLayer {
 public:
  explicit MarkerLayer(const Figure& figure);

  /// For paper, where nothing can be dragged.
  void hide_handles() { has_handles_ = false; }

  /// The height to keep free at the top of the area, for the labels of upright lines.
  double headroom(const PaintContext& context) const { return markers_.empty() ? 0 : context.line_height() + 4; }
  void include_in(Extent& extent) const;

  /// At places on the x axis. A drag stays within the limits of `axis`, or else within `data`.
  void paint_upright(const PaintContext& context, const PlotAxes& axes, const Axis& axis, const Extent& data);
  void paint_level(const PaintContext& context, const PlotAxes& axes) const;

  std::optional<Hit> hit(QPointF place) const;
  std::vector<QPointF> stops() const;
  double pixel(std::size_t marker) const { return axis_.pixel(markers_[marker].x); }

  /// Where a marker goes when dragged to the pixel `x`, or moved by so many presses of a key.
  double value_at(double x) const;
  double nudged(std::size_t marker, int steps) const;

 private:
  bool has_handle(const Marker& marker) const { return has_handles_ && !marker.view_key.empty(); }
  QRectF free_tag(const PaintContext& context, const Marker& marker, double x) const;
  double step_at(double place, double pixels) const;
  double rounded_in_range(double value, double step) const;

  std::span<const Marker> markers_;
  bool has_handles_ = true;
  PlotAxis axis_;
  QRectF area_;
  double lowest_ = 0;
  double highest_ = 0;
  std::vector<QRectF> tags_;
};

}  // namespace assay::ui
