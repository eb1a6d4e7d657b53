#pragma once

#include "core/table/column.h"

namespace assay::explore {

/// Up to `most` of the rows, spread over the table and the same each time.
Rows sample_of(std::size_t rows, std::size_t most);

}  // namespace assay::explore
