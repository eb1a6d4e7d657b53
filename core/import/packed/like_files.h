#pragma once

#include <functional>
#include <string>

#include "core/import/reader.h"

namespace assay::reading {

/// Of the paths in a folder or an archive, those that may hold a table, in order of name. Hidden files, a spreadsheet
/// program's lock files and documents are none.
Names table_files_among(Names paths);

using FileReading = std::function<RawTable(const std::string& file, const ReadRequest&, const Progress&)>;

/// The files' rows one below another, with columns matched by name. Types are decided afterwards, on all of them.
/// Refuses files that have under half of their columns in common.
RawTable stack_files(const Names& files, ReadRequest request, const FileReading& read, const Progress& progress);

/// The options of text files, and that of stacking.
std::vector<Field> stacking_fields();

}  // namespace assay::reading
