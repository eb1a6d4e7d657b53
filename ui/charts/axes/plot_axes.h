#pragma once

#include <QRectF>
#include <optional>

#include "ui/charts/axes/axis_spec.h"

namespace assay::ui {

/// Indices from `first` up to but without `end`.
struct IndexRange {
  std::size_t first = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - first; }
};

/// An axis laid along a plot's area.
struct PlotAxis {
  AxisSpec spec;
  Scale scale;
  double start = 0;  ///< the pixel at the area's left or top
  double end = 0;

  double pixel(double value) const { return scale.pixel(value); }
  double pixel_of(std::size_t name) const { return scale.pixel(static_cast<double>(name)); }
  bool shows(double place) const { return place >= start - 0.5 && place <= end + 0.5; }

  /// The names that are at least partly on show.
  IndexRange shown() const;
  std::optional<std::size_t> name_at(double place) const;
};

/// Where values lie in a plot. It outlasts the painting, to answer the pointer.
struct PlotAxes {
  PlotAxis x;
  PlotAxis y;
  QRectF rect;  ///< with the labels and titles
  QRectF area;  ///< without them

  /// Lays both axes so that the `window` of the plot fills `inside`.
  void set_area(const QRectF& inside, const QRectF& window);

  QPointF point(double x_value, double y_value) const { return {x.pixel(x_value), y.pixel(y_value)}; }

  /// The strip across the area that belongs to a name.
  QRectF row(std::size_t name) const;
  QRectF column(std::size_t name) const;
};

}  // namespace assay::ui
