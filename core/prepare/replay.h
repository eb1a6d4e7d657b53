#pragma once

#include <filesystem>

#include "core/prepare/dataset.h"
#include "core/table/namesakes.h"

/// Bringing a new file through the import choices and steps of an existing dataset.
namespace assay {

/// The dataset with `source` in place of its own. `old_names` maps a column's name in the new file to its old one.
/// `answers` are the remedies chosen for the steps' questions, and become their settings.
Dataset replace_source(const Dataset& dataset, Source source, const Renaming& old_names = {},
                       const Values& answers = {}, const Progress& progress = {});

/// The settings that answer a step's question about new data, besides those of import_fields().
std::vector<Field> answer_fields();

/// Reads a file that should resemble the dataset's source: columns that they share keep their types.
Source import_like(const Source& earlier, const std::filesystem::path& path, const Values& options = {},
                   const Progress& progress = {});

}  // namespace assay
