#pragma once

#include "core/import/csv/chunks.h"
#include "core/import/reader.h"

namespace assay::reading {

/// Takes any file, and refuses those that are not text, saying what they are.
Reader csv_reader(Chunking chunking = {});

}  // namespace assay::reading
