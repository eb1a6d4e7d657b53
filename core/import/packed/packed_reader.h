#pragma once

#include "core/import/reader.h"

namespace assay::reading {

/// For gzip, zstd, xz, bzip2, zip and tar round text files or workbooks. They are unpacked in memory, and never to
/// disk.
Reader packed_reader();

/// For a folder of like files, which it reads as one table.
Reader folder_reader();

}  // namespace assay::reading
