#pragma once

#include <optional>
#include <string>

#include "core/import/typing/raw_column.h"

/// What one column's own cells say about its type.
namespace assay::reading {

enum class Verdict {
  Values,     ///< numbers or dates, as parsed
  Text,       ///< a category
  Codes,      ///< a category, for as numbers its cells would lose digits
  Ranges,     ///< a category of spans of time
  Mixed,      ///< a category, although many of its cells are numbers or dates
  AskStrays,  ///< values, but for a few words
  AskUnits,   ///< numbers, but in several units
};

constexpr bool is_category(Verdict verdict) {
  return verdict == Verdict::Text || verdict == Verdict::Codes || verdict == Verdict::Ranges ||
         verdict == Verdict::Mixed;
}

/// The type that the user has asked for, if any.
std::optional<ColumnType> wanted_type(const std::string& name, const ImportOptions& options);

/// The decimal mark or date order that the user has asked for, if any.
std::optional<Way> chosen_way(ColumnType type, const ImportOptions& options);

/// The way to read a column, unless that takes the other columns or the user to decide.
std::optional<Way> own_way(const Survey& survey, const ImportOptions& options);

/// Parses a column that has only its text, if it may hold numbers or dates, and judges it.
Verdict examine(RawColumn& column, const ImportOptions& options, const Progress& progress);

/// How to parse the whole of a column that starts with `sample`.
Plan plan_from(RawColumn sample, const ImportOptions& options);

/// How to read a column again, if it turned out not to suit its plan: in another way, or as text.
std::optional<Plan> better_plan(const RawColumn& column, const ImportOptions& options);

}  // namespace assay::reading
