#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/prepare/dataset.h"

/// Bringing a new file through the import choices and steps of an existing dataset.
namespace assay {

/// The dataset with `source` in place of its own. `renamed` maps a column's name in the new file to its old one.
Dataset replace_source(const Dataset& dataset, Source source, const std::map<std::string, std::string>& renamed = {},
                       const Progress& progress = {});

/// Reads a file that should resemble the dataset's source: columns that they share keep their types.
Source import_like(const Source& earlier, const std::filesystem::path& path, const Values& options = {},
                   const Progress& progress = {});

struct ScoringRows {
  Table prepared;  ///< has the needed columns, with the types that they had in training
  Table as_typed;  ///< the same rows with the file's own text, for writing out beside the scores
  Names notes;
};

/// Replays the steps that the `needed` columns come from, and no filter. Refuses a missing column by name.
ScoringRows read_for_scoring(const Dataset& trained_on, const Names& needed, const std::filesystem::path& path,
                             const Values& options = {}, const Progress& progress = {});

}  // namespace assay
