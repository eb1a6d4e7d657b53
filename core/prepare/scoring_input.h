#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "core/prepare/dataset.h"

namespace assay {

/// Rows to score, from a file or from an open table.
struct ScoringInput {
  std::string name;  ///< for messages
  Table as_typed;    ///< a file's own text, or the open table

  /// The same rows, with the types and spellings that `model` gives to their columns, except for those `as_text`.
  std::function<Source(const Table& model, const Names& as_text, const Progress&)> typed_like;
  std::vector<Step> steps;  ///< those that it has been through
};

/// Reads the file once, as the training data was read but for `options`.
ScoringInput file_to_score(const Dataset& trained_on, const std::filesystem::path& path, const Values& options = {},
                           const Progress& progress = {});

/// The two halves of that, for a source that is read in batches.
Values options_to_score(const Dataset& trained_on, const std::filesystem::path& path, const Values& options);
ScoringInput cells_to_score(const SourceCells& cells, const std::filesystem::path& path, const Values& like);

/// Where `data` has a step of training, such as filling with the median, it takes what that step learned in training.
ScoringInput table_to_score(const Dataset& trained_on, const std::string& name, const Dataset& data,
                            const Values& options = {}, const Progress& progress = {});

/// A file as a table to be scored later. Text and dates are read as in training. The rest is read as it comes, for a
/// column of 0 and 1 may now be spelt yes and no.
Source import_to_score(const Dataset& trained_on, const std::filesystem::path& path, const Values& options = {},
                       const Progress& progress = {});

/// The step of the same kind and settings, or null.
const Step* find_like(std::span<const Step> steps, const Step& step);

}  // namespace assay
