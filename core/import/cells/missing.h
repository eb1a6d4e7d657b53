#pragma once

#include <string_view>

#include "core/base/values.h"

/// The words that stand for a missing value. All take trimmed text.
namespace assay::reading {

/// What programs write for a blank, and spreadsheets for an error: missing even among other words.
bool is_missing_text(std::string_view text);

/// Those in any letter case, and words such as "none" or a dash, which mean a blank only among numbers or dates.
bool is_missing_value(std::string_view text);

/// One of the user's own words, in any letter case.
bool is_declared_missing(std::string_view text, const Names& words);

}  // namespace assay::reading
