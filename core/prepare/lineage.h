#pragma once

#include "core/prepare/dataset.h"

namespace assay {

/// The dataset's table, in which each column knows the columns of the source that its formulas came from.
Table with_origins(const Dataset& dataset);

}  // namespace assay
