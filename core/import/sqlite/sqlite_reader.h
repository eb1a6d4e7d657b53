#pragma once

#include "core/import/reader.h"

namespace assay::reading {

/// Reads the table or the query that the options name, or the only table there is.
Reader sqlite_reader();

}  // namespace assay::reading
