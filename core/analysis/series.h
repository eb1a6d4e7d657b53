#pragma once

#include "core/analysis/figure.h"

/// Filling the series of a plot.
namespace assay {

inline void add_point(Series& series, double x, double y) {
  series.x.push_back(x);
  series.y.push_back(y);
}

inline void add_point(Series& series, double x, const Estimate& y) {
  add_point(series, x, y.value);
  series.low.push_back(y.low);
  series.high.push_back(y.high);
}

inline void add_bar(BarSeries& series, const Estimate& value) {
  series.values.push_back(value.value);
  series.low.push_back(value.low);
  series.high.push_back(value.high);
}

}  // namespace assay
