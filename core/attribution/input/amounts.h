#pragma once

#include <optional>

#include "core/table/table.h"

namespace assay::attribution {

enum class Negatives { Refused, AreRefunds };

/// A number for each row that is never negative or blank: a count, a value, or 1 for a conversion.
class Amounts {
 public:
  /// Zero on every row.
  Amounts() = default;

  /// From the number column `name`, if there is one. Refuses text, and an absurdly large number.
  static Amounts of_numbers(const Table& table, const std::string& name, const std::string& setting,
                            Negatives negatives = Negatives::Refused);

  /// From a column that is known to hold numbers.
  static Amounts of_values(const Column& column);

  /// 1 where `column` holds one of the `events`.
  static Amounts of_events(const Column& column, const Names& events);

  /// 1 wherever these are above zero.
  Amounts as_flags() && {
    are_flags_ = true;
    return std::move(*this);
  }

  [[gnu::always_inline]] double operator[](std::size_t row) const {
    if (!numbers_.empty()) return numbers_[row] > 0 ? (are_flags_ ? 1 : numbers_[row]) : 0;
    return !codes_.empty() && codes_[row] != blank_code && is_event_[static_cast<std::size_t>(codes_[row])] ? 1 : 0;
  }

  /// How far the row's number is below zero. Flags have no such part.
  double below_zero(std::size_t row) const {
    return !numbers_.empty() && !are_flags_ && numbers_[row] < 0 ? -numbers_[row] : 0;
  }

 private:
  std::optional<Column> owner_;  ///< keeps the cells alive
  std::span<const double> numbers_;
  std::span<const Code> codes_;
  std::vector<bool> is_event_;
  bool are_flags_ = false;
};

/// The values of a category that plainly mean a conversion: “yes”, or else “purchase”, or else its only value.
Names conversion_levels(const Column& column);

/// True for a number column of nothing but 0, 1 and blanks.
bool is_flag(const Column& column);

/// Asks which value of the category `column` is the conversion.
[[noreturn]] void ask_for_event(const Column& column, const std::string& problem);

/// The conversions on each row of the column `name`: where it holds one of the `events`, or as its values suggest.
Amounts read_conversions(const Table& table, const std::string& name, const std::string& setting, const Names& events,
                         Negatives negatives, Names& notes);

}  // namespace assay::attribution
