#pragma once

#include <filesystem>

#include "core/prepare/dataset.h"

/// Making a file ready for a model that was trained on a dataset.
namespace assay {

struct ScoringRows {
  Table prepared;  ///< has the needed columns, with the types that they had in training
  Table as_typed;  ///< the same rows with the file's own text, for writing out beside the scores
  Names notes;
};

/// Replays the steps that the `needed` columns come from, and no filter. Refuses a missing column by name.
/// `options` are the import choices, and the answers to the steps' questions.
ScoringRows read_for_scoring(const Dataset& trained_on, const Names& needed, const std::filesystem::path& path,
                             const Values& options = {}, const Progress& progress = {});

}  // namespace assay
