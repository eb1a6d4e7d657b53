#pragma once

#include <filesystem>
#include <vector>

#include "core/import/import.h"

/// What the import dialog shows before a file is read in full.
namespace assay {

struct Preview {
  Source source;                   ///< the first rows; a column with an open question is shown as text
  std::vector<Refusal> questions;  ///< each has remedies, whose changes are laid over the options
  bool is_whole = false;           ///< otherwise later rows may settle a question, raise one or change a type
  Names tables;                    ///< those found among the cells, if there are several
};

/// Quick on a file of any size. What leaves no table to show is still a Refusal, perhaps with remedies.
Preview preview_file(const std::filesystem::path& path, const Values& options = {}, const Progress& progress = {});

namespace reading {

struct Reader;
struct ReadRequest;

/// The table that a reader's cells make, with its questions still open.
Preview read_with(const Reader& reader, const ReadRequest& request, const Progress& progress = {});

}  // namespace reading
}  // namespace assay
