#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/import/options.h"
#include "core/import/typing/survey.h"

namespace assay::reading {

inline constexpr std::size_t levels_between_checks = 1 << 16;

/// Cells exactly as they were typed.
struct Texts {
  std::vector<Code> codes;
  Names levels;

  /// Empty, or for each level the number that a database stored, which is never parsed, or else a blank. Such a level
  /// may be spelt like one of text.
  std::vector<double> stored;

  /// How many rows hold each level.
  std::vector<Row> counts() const;

  /// Replaces each level by what `respell` makes of it, and merges those that then are equal. All become mere text.
  void respell_levels(const std::function<std::string_view(std::string_view)>& respell = std::identity());
};

struct Parsed {
  std::vector<double> values;
  Survey survey;
  std::vector<UtcOffset> offsets;  ///< one for each value, unless no time states its zone
};

/// A column whose type is not yet decided. A reader gives its text or, to save time and memory, its parsed values.
struct RawColumn {
  std::string name;
  std::optional<Texts> texts;
  std::optional<Parsed> parsed;  ///< a value for each level of `texts`, or for each row where there are none

  bool is_empty() const;
};

Parsed parse_levels(const Texts& texts, Plan plan, const Names& declared_missing, const Progress& progress);

/// Distinct names, none of them empty, and notes on those that had to change.
Names distinct_names(const Names& header, Names& notes);

}  // namespace assay::reading
