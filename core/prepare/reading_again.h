#pragma once

#include "core/import/import.h"

/// Reading a file that resembles an earlier one.
namespace assay {

/// The earlier choices and what settled how its cells were read, but no column's type; and over them `options`.
Values parsing_like(const Source& earlier, const Values& options);

/// The same, without the choices that do not suit this file.
Values options_like(const Source& earlier, const std::filesystem::path& path, const Values& options);

/// With the types of `model`'s columns, where `options` state none.
Values with_types_of(const Table& model, Values options);

/// With each category's values spelt as in `model`, unless the source's options keep spellings apart.
Source spelt_like(Source source, const Table& model);

/// Imports the file with the types and spellings of `model`.
Source import_matching(const Source& earlier, const Table& model, const std::filesystem::path& path,
                       const Values& options, const Progress& progress);

}  // namespace assay
