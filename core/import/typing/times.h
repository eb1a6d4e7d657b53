#pragma once

#include <string>

#include "core/import/typing/raw_column.h"

namespace assay::reading {

/// A column of dates from `parsed`, which has a time or a number for each row. Each time keeps the clock that it was
/// written in, unless the options choose a zone for the column. Adds to `remarks`.
Column make_times(const std::string& name, Parsed parsed, const ImportOptions& options, Names& remarks,
                  const Progress& progress);

}  // namespace assay::reading
