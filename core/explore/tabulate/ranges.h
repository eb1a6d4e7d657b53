#pragma once

#include <span>

#include "core/explore/tabulate/classes.h"

/// Cutting numbers and times into ranges.
namespace assay::explore {

inline constexpr double seconds_a_day = 86'400;

/// Whether every number, blanks apart, is a whole multiple of `unit`.
bool comes_in_whole(std::span<const double> numbers, double unit);

/// How many of the `ascending` numbers are at most `number`. Unlike std::upper_bound it has no branch to mispredict.
inline std::size_t count_up_to(std::span<const double> ascending, double number) {
  if (ascending.empty()) return 0;
  std::size_t first = 0;
  for (std::size_t left = ascending.size(); left > 1; left -= left / 2) {
    first += static_cast<std::size_t>(ascending[first + left / 2 - 1] <= number) * (left / 2);
  }
  return first + static_cast<std::size_t>(ascending[first] <= number);
}

struct Extremes {
  double min = blank;
  double max = blank;
  bool has_blanks = false;
};

/// Of the numbers from `low` to `high`.
Extremes extremes_of(const Column& column, double low = -HUGE_VAL, double high = HUGE_VAL);

/// Beyond these a value is extreme: further from the middle 98% than twice their range.
std::pair<double, double> fences_of(const Column& column);

/// The ends, but for extreme values, which would squeeze the rest into one range.
std::pair<double, double> bulk_of(const Column& column, const Extremes& ends);

/// `labels` name the ranges from each edge to the next, and gain leftovers for what lies outside them.
Classes classes_between(const Column& column, const Extremes& ends, std::span<const double> edges, ClassLabels labels);

Classes range_classes(const Column& column, const ClassChoices& choices);

}  // namespace assay::explore
