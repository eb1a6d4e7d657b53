#pragma once

#include "core/import/import.h"

/// Reading a file that resembles an earlier one.
namespace assay {

/// The earlier choices that suit this file, the types of `model`'s columns, and over them all `options`.
Values options_like(const Source& earlier, const Table& model, const std::filesystem::path& path,
                    const Values& options);

/// Imports the file with the types and spellings of `model`.
Source import_matching(const Source& earlier, const Table& model, const std::filesystem::path& path,
                       const Values& options, const Progress& progress);

}  // namespace assay
