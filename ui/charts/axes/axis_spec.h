#pragma once

#include <QStringList>
#include <cmath>

#include "core/analysis/figure.h"
#include "ui/charts/axes/extent.h"

namespace assay::ui {

/// What an axis measures: numbers, or names at 0, 1, 2 and so on.
struct AxisSpec {
  QString title;
  double low = 0;
  double high = 1;
  NumberStyle style = NumberStyle::Plain;
  bool logarithmic = false;
  bool whole = false;
  double padding_low = 0;  ///< pixels to leave beyond `low`
  double padding_high = 0;
  QStringList names;
  qsizetype highlight = -1;

  bool is_named() const { return !names.isEmpty(); }
};

/// Spans the axis's own limits, or else the data. Constant data get some room on either side.
AxisSpec number_axis(const Axis& axis, const Extent& data);

AxisSpec name_axis(const std::string& title, const Names& names, const std::string& highlight);

/// Turns values into pixels along one axis, and back.
class Scale {
 public:
  Scale() = default;

  /// Lays the axis from pixel `low_end` to pixel `high_end`.
  Scale(const AxisSpec& spec, double low_end, double high_end);

  /// A blank, or a value that a logarithmic axis has no place for, gives a blank.
  double pixel(double value) const;
  double value(double pixel) const;

  /// Pixels from one name to the next.
  double pitch() const { return std::abs(length_ / span_); }

 private:
  bool logarithmic_ = false;
  double low_ = 0;
  double span_ = 1;
  double low_end_ = 0;
  double length_ = 1;
};

}  // namespace assay::ui
