#pragma once

#include <filesystem>
#include <vector>

#include "core/import/database_tables.h"
#include "core/import/import.h"

/// What the import dialog shows before a file is read in full.
namespace assay {

enum class SourceKind { Text, Database };

/// Told by content. Refuses a file that cannot be opened.
SourceKind source_kind(const std::filesystem::path& path);

/// The members of import_fields() that apply to this kind of file.
std::vector<Field> import_fields_for(SourceKind kind);

struct Preview {
  Source source;                   ///< the first rows; a column with an open question is shown as text
  std::vector<Refusal> questions;  ///< each has remedies, whose changes are laid over the options
  bool is_whole = false;           ///< otherwise later rows may settle a question, raise one or change a type
  Names tables;                    ///< those of a text file that holds several
};

/// Quick on a file of any size. What leaves no table to show is still a Refusal, perhaps with remedies.
Preview preview_file(const std::filesystem::path& path, const Values& options = {}, const Progress& progress = {});

}  // namespace assay
