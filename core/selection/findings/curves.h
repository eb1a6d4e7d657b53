#pragma once

#include "core/selection/findings/view_model.h"

namespace assay::selection {

/// The error at each size, with its band.
Series error_series(const Selection& selection, std::string name, Ink ink);

/// A dashed line at the error of all features, as far as `size`.
Series everything_series(const ViewModel& view_model, std::size_t size);

}  // namespace assay::selection
