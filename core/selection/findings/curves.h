#pragma once

#include "core/selection/findings/view_model.h"

namespace assay::selection {

/// The error at each size, with its band.
Series error_series(const Selection& selection, std::string name, Ink ink);

/// A dashed line at the error of all features, as far as `size`.
Series everything_series(const ViewModel& view_model, std::size_t size);

/// Adds a named bar, with its whiskers, to a plot of one series.
void add_error_bar(BarPlot& plot, std::string name, const Estimate& error, Ink ink);

}  // namespace assay::selection
