#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/base/refusal.h"
#include "core/base/schema.h"
#include "core/table/table.h"

namespace assay {

/// A file as it was read. A project keeps all of it, and so opens without the file.
struct Source {
  std::string path;
  Values options;  ///< the user's choices, by the keys of import_fields()
  Values decided;  ///< the same keys, with every guess filled in
  Table table;
  Names notes;

  bool operator==(const Source&) const = default;
};

/// The choices for reading a file: the import dialog's form, and the flags of every command that takes one.
const std::vector<Field>& import_fields();

/// Reads a CSV file or a SQLite database, told apart by content. What is ambiguous is a Refusal with remedies.
Source import_file(const std::filesystem::path& path, const Values& options = {}, const Progress& progress = {});

/// The rows and column names that import_file() gives for these options, with every column as the text typed.
Table read_as_typed(const std::filesystem::path& path, const Values& options = {}, const Progress& progress = {});

}  // namespace assay
