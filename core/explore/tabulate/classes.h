#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/parallel.h"
#include "core/table/column.h"

/// Sorting a column's rows into the few classes that a plot or a pivot can show. Every row is in exactly one.
namespace assay::explore {

using ClassIndex = std::uint16_t;

inline constexpr std::size_t most_classes = 2'000;
inline constexpr std::string_view blank_class_name = "(blank)";

struct ClassLabels {
  std::string title;  ///< the column's name; empty for the one class of all rows
  Names names;
  std::vector<double> positions;  ///< where each of the proper classes stands on an axis; empty for a category
  std::size_t leftovers = 0;      ///< so many at the end are not proper classes: rare values, extremes and blanks
  bool has_others = false;        ///< one of those holds the rarer values
  bool is_ordered = false;        ///< the order means something, and is not merely that of the names
  std::string period;             ///< such as "month", where the classes are periods
  Names partial;                  ///< the periods that the data covers only in part
  Names part_titles;              ///< the columns, where several are combined
  std::vector<Names> parts;       ///< each class's name in each of those

  std::size_t count() const { return names.size(); }
  std::size_t proper_count() const { return names.size() - leftovers; }
  bool is_split() const { return !title.empty(); }
};

struct Classes {
  ClassLabels labels = {.names = {"All rows"}};
  std::vector<ClassIndex> of_row;  ///< empty where all rows are in one class
  std::vector<double> edges;       ///< of ranges or periods

  std::size_t at(std::size_t row) const { return of_row.empty() ? 0 : of_row[row]; }
};

enum class Grain { Automatic, Hour, Day, Week, Month, Quarter, Year };

enum class Cut { EqualWidths, EqualRatios, EqualCounts };

struct ClassChoices {
  std::size_t most_values = 20;  ///< the rarer ones make one class
  std::size_t most_ranges = 20;  ///< a rough number
  std::size_t most_periods = 24;
  Cut cut = Cut::EqualWidths;
  Grain grain = Grain::Automatic;
  std::span<const double> weights;  ///< if given, values are ranked by the sum of these, and not by their rows
};

/// Values, ranges or periods, to suit the column.
Classes classes_of(const Column& column, const ClassChoices& choices);

/// A class for each value, whatever the column holds.
Classes value_classes(const Column& column, const ClassChoices& choices);

/// The combinations that occur, with the first part varying slowest.
Classes combined_classes(std::vector<Classes> parts, const ClassChoices& choices);

template <class Key, class KeyOf>
std::vector<Key> for_every_row(std::size_t rows, KeyOf key_of) {
  std::vector<Key> keys(rows);
  parallel_blocks(rows, 1 << 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) keys[row] = static_cast<Key>(key_of(row));
  });
  return keys;
}

}  // namespace assay::explore
