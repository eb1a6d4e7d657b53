#pragma once

#include "core/import/csv/chunks.h"
#include "core/import/reader.h"
#include "core/import/signature.h"

namespace assay::reading {

/// In the marked or chosen encoding, in UTF-8 if that is valid, or else in uchardet's.
RawTable read_csv(const InputFile& input, const ReadRequest& request, const Progress& progress, Chunking chunking = {});

/// Takes any file, and refuses those that are not text, saying what they are.
Reader csv_reader(Chunking chunking = {});

}  // namespace assay::reading
