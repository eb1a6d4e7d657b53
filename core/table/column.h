#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/base/statistics.h"
#include "core/base/values.h"

namespace assay {

using Row = std::uint32_t;
using Rows = std::vector<Row>;

/// In a selection, a row that is blank in every column.
inline constexpr Row no_row = ~Row{0};

Rows all_rows(std::size_t count);

/// An index into a category column's levels.
using Code = std::int32_t;
inline constexpr Code blank_code = -1;

/// How many minutes a clock is ahead of UTC.
using UtcOffset = std::int16_t;

enum class ColumnType { Number, Category, DateTime };
inline constexpr std::array column_types{ColumnType::Number, ColumnType::Category, ColumnType::DateTime};

/// "number", "category" or "datetime".
std::string_view type_name(ColumnType type);

/// Whether the order of a category's levels means something, as that of bands does, or one that the user has set.
enum class LevelOrder { Incidental, Meaningful };

/// A named, immutable column. Copies share its cells.
class Column {
 public:
  /// Numbers are finite or blank: an infinity becomes a blank.
  static Column of_numbers(std::string name, std::vector<double> numbers);

  /// Seconds since 1970 in UTC. `offsets` is empty, or says for each cell which clock it was read from.
  static Column of_times(std::string name, std::vector<double> seconds, std::vector<UtcOffset> offsets = {});

  /// Levels are distinct, and each is used by some row.
  static Column of_codes(std::string name, std::vector<Code> codes, Names levels,
                         LevelOrder order = LevelOrder::Incidental);

  /// Levels in order of first appearance. An empty text is a blank.
  static Column of_texts(std::string name, const Names& texts);

  const std::string& name() const { return name_; }
  ColumnType type() const { return type_; }
  bool is_category() const { return type_ == ColumnType::Category; }
  std::size_t size() const { return is_category() ? codes_.size() : numbers_.size(); }

  /// Empty for a category.
  std::span<const double> numbers() const { return numbers_; }

  /// Empty unless some time is on another clock than UTC.
  std::span<const UtcOffset> offsets() const { return offsets_; }

  /// What the cell's own clock showed, in seconds since 1970. Hours, days and months go by this; order and durations
  /// go by numbers(). For a column of numbers it is the number.
  double local_time(std::size_t row) const { return numbers_[row] + (offsets_.empty() ? 0 : 60.0 * offsets_[row]); }

  /// Both are empty unless this is a category.
  std::span<const Code> codes() const { return codes_; }
  const Names& levels() const;
  LevelOrder level_order() const;

  bool is_blank_at(std::size_t row) const {
    return is_category() ? codes_[row] == blank_code : is_blank(numbers_[row]);
  }

  /// The cell at full precision, or nothing for a blank.
  std::string text(std::size_t row) const;

  Column renamed(std::string name) const;
  Column take(std::span<const Row> rows) const;

  /// The columns of the source that a formula made this one from, by their names there. A column that was read, and
  /// at most renamed or mended, is its own origin.
  Names origins() const { return origins_ ? *origins_ : Names{name_}; }
  Column with_origins(Names origins) const;

  /// The same cells as a category, whose levels for numbers and times are their texts in ascending order.
  Column as_category() const;

  /// A hash of the type and cells, without the name. The first call reads every cell.
  std::uint64_t fingerprint() const;

  /// True for copies of one column, at no cost.
  bool operator==(const Column& other) const { return cells_ == other.cells_ && name_ == other.name_; }

 private:
  struct Cells;
  Column(std::string name, ColumnType type, std::shared_ptr<const Cells> cells);
  static Column of_doubles(std::string name, ColumnType type, std::vector<double> numbers,
                           std::vector<UtcOffset> offsets = {});
  std::string number_text(double number) const;

  std::string name_;
  ColumnType type_;
  std::shared_ptr<const Cells> cells_;
  std::shared_ptr<const Names> origins_;
  std::span<const double> numbers_;
  std::span<const UtcOffset> offsets_;
  std::span<const Code> codes_;
};

}  // namespace assay
