#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/table/column.h"

/// A column cut into a few bands that a person can read.
namespace assay::evaluate {

/// A category's commonest levels and then all others, or a number's stretches in ascending order. Blanks come last.
struct Bands {
  ColumnType type = ColumnType::Number;
  Names levels;
  std::uint32_t other_levels = 0;
  std::vector<double> cuts;      ///< the highest number of each stretch but the last; dates go by their own clocks
  bool cuts_are_values = false;  ///< the column has no others

  std::size_t others() const { return type == ColumnType::Category ? levels.size() : cuts.size(); }
  std::size_t blanks() const { return others() + 1; }
  std::size_t size() const { return blanks() + 1; }
  std::string name(std::size_t band) const;

  /// The band of each of `rows`, in any column of this type.
  std::vector<std::uint8_t> of_rows(const Column& column, std::span<const Row> rows) const;
};

/// Up to `most` values have a band each. More numbers than that are cut at round ones into about equal `parts`.
Bands bands_of(const Column& column, std::span<const Row> rows, std::size_t most, std::size_t parts);

/// Rows sorted into the bands that hold any.
struct Levels {
  Names names;
  std::vector<std::uint8_t> of_row;  ///< for each of the rows, an index into `names`
};

/// With numbers in fifths.
Levels levels_of(const Column& column, std::span<const Row> rows, std::size_t most);

/// To six digits and without separators, so that years read as years and neighbours stay apart.
std::string number_in_words(ColumnType type, double number);

/// A cell for reading: rounded, and a word for a blank.
std::string cell_in_words(const Column& column, Row row);

}  // namespace assay::evaluate
