#include "core/prepare/passing_time.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

#include "core/base/text.h"

namespace assay {
namespace {

bool is_named_as_period(const Column& column) {
  return std::ranges::any_of(letter_runs_of(column.name()), [](const std::string& word) {
    return is_one_of(word, {"year", "quarter", "month", "week", "day", "date", "period", "season", "cohort",
                            "timestamp", "wave", "vintage"});
  });
}

/// How often a number rises, among the pairs of rows in which it moves.
struct Moves {
  std::size_t rises = 0;
  std::size_t falls = 0;

  void add(double change) {
    rises += change > 0 ? 1 : 0;
    falls += change < 0 ? 1 : 0;
  }
};

/// It may start again for each customer, and the newest rows may come first.
bool counts_along_the_file(std::span<const double> numbers) {
  Moves moves;
  for (std::size_t row = 1; row < numbers.size(); ++row) moves.add(numbers[row] - numbers[row - 1]);
  const auto is_whole = [](double number) { return is_blank(number) || number == std::floor(number); };
  return std::max(moves.rises, moves.falls) > 4 * std::min(moves.rises, moves.falls) &&
         std::ranges::all_of(numbers, is_whole);
}

bool rises_with(std::span<const double> numbers, std::span<const double> dates) {
  Moves moves;
  const std::size_t rows = numbers.size();
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t other = (row + rows / 2) % rows;
    moves.add((numbers[other] - numbers[row]) * (dates[other] - dates[row]));
  }
  return moves.rises > 20 * (moves.falls + 1);
}

/// Years, or months or days written as 202403 or 20240301.
bool are_calendar_numbers(double least, double most) {
  return std::ranges::any_of(std::array{1.0, 1e2, 1e4},
                             [&](double scale) { return least >= 1990 * scale && most < 2100 * scale; });
}

/// “2024-W07” and “2025-W1” have one form, and “Jan” and “January” two.
std::string form_of(std::string_view label) {
  std::string form;
  for (const char c : label) {
    if (is_digit(c) && form.ends_with('9')) continue;
    form += is_digit(c) ? '9' : is_letter(c) ? 'a' : c;
  }
  return form;
}

/// Zero for a label without one.
int year_in(std::string_view label) {
  while (!label.empty()) {
    const std::string_view digits = take_digits(label);
    const int year = digits.size() == 4 ? std::stoi(std::string(digits)) : 0;
    if (are_calendar_numbers(year, year)) return year;
    if (digits.empty()) label.remove_prefix(1);
  }
  return 0;
}

}  // namespace

bool are_later_numbers(double typical, const Column& trained, const Table& training) {
  if (trained.type() == ColumnType::DateTime) return true;
  double least = std::numeric_limits<double>::infinity();
  double most = -least;
  for (const double number : trained.numbers()) {
    least = std::fmin(least, number);
    most = std::fmax(most, number);
  }
  const bool follows_on = typical <= std::max(most + 3 * std::max(most - least, 1.0), 1.1 * most);
  const auto is_its_clock = [&](const Column& other) {
    return other.type() == ColumnType::DateTime && rises_with(trained.numbers(), other.numbers());
  };
  return follows_on &&
         (are_calendar_numbers(least, most) || is_named_as_period(trained) ||
          counts_along_the_file(trained.numbers()) || std::ranges::any_of(training.columns(), is_its_clock));
}

bool are_later_periods(const Names& unseen, const Column& trained) {
  std::set<std::string> forms;
  int latest_year = 0;
  bool have_years = true;
  for (const std::string& level : trained.levels()) {
    forms.insert(form_of(level));
    latest_year = std::max(latest_year, year_in(level));
    have_years = have_years && year_in(level) > 0;
  }
  if (!have_years && !is_named_as_period(trained)) return false;
  return std::ranges::all_of(unseen, [&](const std::string& label) {
    return forms.contains(form_of(label)) && (!have_years || year_in(label) >= latest_year);
  });
}

}  // namespace assay
