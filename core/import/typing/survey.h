#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/import/cells/reading.h"
#include "core/table/column.h"

namespace assay::reading {

/// A cell to show the user.
struct Example {
  std::string text;
  std::size_t row = 0;
};

/// How to parse a column's cells.
struct Plan {
  ColumnType type = ColumnType::Category;
  Way way = 0;
};

/// More distinct words than this in a column are not a few strays.
inline constexpr std::size_t few_words = 10;

/// A number, or a time and its offset.
struct CellValue {
  double number = blank;
  UtcOffset offset = no_zone;
};

/// Sets one of `count` offsets, which take no memory until some cell states its zone.
inline void set_offset(std::vector<UtcOffset>& offsets, std::size_t count, std::size_t at, UtcOffset offset) {
  if (offset == no_zone) return;
  offsets.resize(count, no_zone);
  offsets[at] = offset;
}

/// What was seen on reading a column's cells as numbers, or as dates. The same cells give the same survey whether
/// they are added one by one, by distinct text, or in pieces that are then merged.
struct Survey {
  Plan plan;
  std::size_t values = 0;   ///< cells that can be read in some way
  std::size_t misfits = 0;  ///< those of them that cannot in the plan's
  std::size_t strays = 0;
  std::size_t percentages = 0;
  std::size_t long_ids = 0;  ///< large numbers with more digits than a double holds
  std::size_t possible_ranges = 0;
  std::size_t short_months = 0;
  Ways fits = every_way;  ///< the ways that fit every value
  Ways usual = every_way;
  bool has_codes = false;
  bool has_ranges = false;
  bool has_accounting_marks = false;  ///< negatives in brackets, or dashes padded as that format pads them
  bool has_currency_dashes = false;
  bool has_short_years = false;
  Names units;
  Names missing_words;
  Names first_rounded;                ///< distinct cells with more digits than a double holds
  std::vector<Example> first_strays;  ///< distinct, and at most one more than a few
  std::optional<Example> first_ambiguous;

  /// Counts a cell that stands in `count` rows, and returns its value in the plan's way, or a blank.
  CellValue add(std::string_view cell, std::size_t row, std::size_t count, const Names& declared_missing);

  /// `later` counted its rows from `first_row`.
  void merge(const Survey& later, std::size_t first_row);

  /// The ways that fit, without the unusual ones if that leaves any.
  Ways likely_ways() const { return (fits & usual) != 0 ? fits & usual : fits; }
  bool holds_ranges() const { return has_ranges || 2 * possible_ranges > values; }
  bool has_mixed_units() const { return units.size() > 1 || (percentages > 0 && percentages < values); }
};

}  // namespace assay::reading
