#pragma once

#include "core/base/progress.h"
#include "core/selection/input/matrix.h"
#include "core/table/table.h"

namespace assay::selection {

/// Each column as a point of unit length with a coordinate for each of the first `training` rows, so that the product
/// of two points is their correlation. A constant is the origin.
///
/// A blank number stands at the mean. A category's level stands at its mean of whichever of the `guides` (the target,
/// in one column or a column for each class) its levels separate best. Without guides it stands at its mean of a number
/// column that it all but determines, as age bands do age, or else at its rank by frequency.
Matrix encode(const Table& features, std::size_t training, const Matrix& guides, const Progress& progress);

}  // namespace assay::selection
