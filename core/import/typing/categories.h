#pragma once

#include <string>
#include <string_view>

#include "core/import/typing/raw_column.h"

namespace assay::reading {

struct Category {
  Column column;
  Names missing_words;  ///< the levels that became blanks
  Names merged;         ///< the spellings that became one level, for the first such level
  std::size_t merged_levels = 0;
  bool na_is_a_place = false;
};

/// Equal for texts that are taken for spellings of one value: "Yes", " yes" and "Yes.".
std::string spelling_key(std::string_view text);

/// Blanks the words for missing, and merges the spellings of one value into the commonest.
Category make_category(const std::string& name, Texts texts, const ImportOptions& options, const Progress& progress);

}  // namespace assay::reading
