#pragma once

#include <filesystem>
#include <vector>

#include "core/project/project.h"
#include "core/table/namesakes.h"

/// Putting new data in place of the old. What stands on it is then out of date.
namespace assay {

struct Replacement {
  ItemId table = 0;
  Source source;
};

/// The first is the one that the user chose.
using Replacements = std::vector<Replacement>;

/// The table that was read from a source, and that the item's rows come from. Zero if there is none.
ItemId source_table_of(const Project& project, ItemId item);

/// True for a table that joins and appends bring in, and that nothing else stands on.
bool is_only_brought_in(const Project& project, ItemId table);

/// True for two different tables of one file.
bool are_in_one_file(const Source& one, const Source& other);

/// Reads the table from `path` as it was read before, and with it the project's other tables of the same database, as
/// far as `path` has them.
Replacements read_replacements(const Project& project, ItemId table, const std::filesystem::path& path,
                               const Values& options = {}, const Progress& progress = {});

/// Takes each through its table's steps. `old_names` are those of the first one's renamed columns, and `answers` the
/// remedies chosen for the steps' questions.
void replace_data(Project& project, const Replacements& replacements, const Renaming& old_names = {},
                  const Values& answers = {}, const Progress& progress = {});

}  // namespace assay
