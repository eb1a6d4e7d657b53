#pragma once

#include <optional>

#include "ui/charts/axes/ruler.h"
#include "ui/charts/axes/ticks.h"
#include "ui/charts/painting/easel.h"

namespace assay::ui {

/// Indices from `first` up to but without `end`.
struct IndexRange {
  std::size_t first = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - first; }
};

/// One of a frame's two axes, laid out.
struct FrameAxis {
  Ruler ruler;
  Scale scale;
  double start = 0;  ///< the pixel at the area's left or top
  double end = 0;
  std::vector<Tick> ticks;

  double pixel(double value) const { return scale.pixel(value); }
  double pixel_of(std::size_t name) const { return scale.pixel(static_cast<double>(name)); }
  bool shows(double place) const { return place >= start - 0.5 && place <= end + 0.5; }

  /// The names that are at least partly on show.
  IndexRange shown() const;
  std::optional<std::size_t> name_at(double place) const;
};

/// The axes, grid and titles round a plot's area. Qt Charts' own axes drop repeated names, read them as markup and
/// shorten long ones to dots, so every plot uses these instead.
class Frame {
 public:
  Frame() = default;
  Frame(const Easel& easel, const QRectF& rect, Ruler x, Ruler y, const QRectF& window);

  const QRectF& rect() const { return rect_; }
  const QRectF& area() const { return area_; }
  const FrameAxis& x() const { return x_; }
  const FrameAxis& y() const { return y_; }
  QPointF point(double x, double y) const { return {x_.pixel(x), y_.pixel(y)}; }

  /// The strip across the area that belongs to a name.
  QRectF row(std::size_t name) const;
  QRectF column(std::size_t name) const;

  /// Before the marks: the grid, and a band behind the highlighted name.
  void paint_ground(const Easel& easel) const;

  /// After the marks: trims them to the area, and writes labels and titles.
  void paint_axes(const Easel& easel) const;

 private:
  void lay_x(double left, double right, const QRectF& window, const Easel& easel);
  void lay_y(double top, double bottom, const QRectF& window);
  double fit_x_labels(const Easel& easel);
  void paint_x_labels(const Easel& easel) const;
  void paint_y_labels(const Easel& easel) const;

  QRectF rect_;
  QRectF area_;
  FrameAxis x_;
  FrameAxis y_;
  double y_title_width_ = 0;
  double x_title_height_ = 0;
  double x_label_height_ = 0;
  double x_label_pitch_ = 0;  ///< the least distance between two names that are written
  bool x_slanted_ = false;
};

}  // namespace assay::ui
