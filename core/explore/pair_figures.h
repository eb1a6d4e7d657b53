#pragma once

#include "core/analysis/figure.h"
#include "core/explore/classes.h"

/// The figures of the plot page.
namespace assay::explore {

/// A column on one axis, or as the colour.
struct Dimension {
  Column column;
  bool discrete = false;
  Classes classes;
};

/// A dot for each row of a sample.
Figure cloud_figure(const Dimension& x, const Dimension& y, const Dimension* colour);

/// The number of rows for each pair of values.
Figure crossing_figure(const Dimension& x, const Dimension& y);

/// Along x and from every row: the mean of y, or the shares of its values.
Figure trend_figure(const Dimension& x, const Dimension& y, const Dimension* colour);

}  // namespace assay::explore
