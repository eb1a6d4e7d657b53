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

  /// On all threads, for a column of ids has millions.
  bool has_level(const std::function<bool(std::string_view)>& test) const;

  /// Keeps the levels in use, as `respell` spells them, and merges those that then are equal. All become mere text.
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

  std::size_t size() const { return texts ? texts->codes.size() : parsed->values.size(); }
  bool is_empty() const;
  bool holds_numbers() const { return parsed && parsed->survey.plan.type == ColumnType::Number; }

  /// Of a column that is parsed.
  double value(std::size_t row) const {
    if (!texts) return parsed->values[row];
    const Code code = texts->codes[row];
    return code == blank_code ? blank : parsed->values[static_cast<std::size_t>(code)];
  }

  /// False where the rows may have held words or units, which only the text could take out of the survey.
  bool can_erase(const Rows& rows) const;

  /// `rows` ascend.
  void erase(const Rows& rows);
};

RawColumn raw_copy(const Column& column);

/// A category of its text, or its numbers where it has no text.
Column column_as_typed(RawColumn column);

Parsed parse_levels(const Texts& texts, Plan plan, const Names& declared_missing, const Progress& progress);

/// Distinct names, none of them empty, and notes on those that had to change.
Names distinct_names(const Names& header, Names& notes);

}  // namespace assay::reading
