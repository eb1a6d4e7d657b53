#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/table/table.h"

namespace assay::learn {

using Bin = std::uint8_t;
inline constexpr Bin blank_bin = 0;
inline constexpr std::size_t most_bins = 256;

/// A column that a model reads.
struct SourceColumn {
  std::string name;
  ColumnType type = ColumnType::Number;
  bool had_blanks = false;
  Names levels;                       ///< those seen in training, the commonest first
  std::vector<std::uint32_t> counts;  ///< the training rows of each level
  bool reads_own_clocks = false;      ///< otherwise a date's hour and day are those in UTC, as older models have them

  bool has_many_levels() const { return levels.size() > 32; }
};

/// What an input takes from its column. All but Levels are ordered numbers.
enum class Reading { Number, Levels, LevelCount, Month, MonthDay, Weekday, Hour };

/// One byte of a binned row. A number gives one input; a date or a category with many levels gives several.
struct Input {
  std::uint32_t column = 0;  ///< an index into Encoding::columns
  Reading reading = Reading::Number;
  std::vector<double> cuts;       ///< ascending; a number's bin is 1 + the count of cuts below it
  std::uint32_t first_level = 0;  ///< this level has bin 2, the next bin 3, and so on; bin 1 is any other level
  std::uint32_t level_count = 0;
  double centre = 0;  ///< the mean and standard deviation of a number in training
  double scale = 1;

  bool is_category() const { return reading == Reading::Levels; }
  std::size_t bins() const { return 2 + (is_category() ? level_count : cuts.size()); }
};

/// How columns become a model's inputs. The inputs of one column are neighbours, and each column has at least one.
struct Encoding {
  std::vector<SourceColumn> columns;
  std::vector<Input> inputs;

  Names names() const;
};

/// Looks only at `rows`, and never at a target. Fewer `number_bins` make small fits quicker.
Encoding learn_encoding(const Table& table, const Names& columns, std::span<const Row> rows, const Progress& progress,
                        std::size_t number_bins);

/// The number that an ordered input takes from a number, a date, or the count of a level.
double read_number(Reading reading, double cell);

/// The same for a row of numbers or dates. A date's parts go by its own clock, and its order by the instant.
inline double read_number(Reading reading, const SourceColumn& source, const Column& column, std::size_t row) {
  if (reading == Reading::Number) return column.numbers()[row];
  return read_number(reading, source.reads_own_clocks ? column.local_time(row) : column.numbers()[row]);
}

}  // namespace assay::learn
