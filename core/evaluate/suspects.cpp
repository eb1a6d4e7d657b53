#include "core/evaluate/suspects.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/base/parallel.h"
#include "core/evaluate/names.h"

namespace assay::evaluate {
namespace {

/// Equal for equal cells, blanks included.
std::uint64_t cell_key(const Column& column, std::size_t row) {
  if (column.is_blank_at(row)) return ~std::uint64_t{0};
  return column.is_category() ? static_cast<std::uint64_t>(column.codes()[row])
                              : std::bit_cast<std::uint64_t>(column.numbers()[row]);
}

bool is_constant(const Column& column, const Target* target) {
  const std::size_t count = target ? target->rows.size() : column.size();
  const auto key = [&](std::size_t i) { return cell_key(column, target ? target->rows[i] : i); };
  for (std::size_t i = 1; i < count; ++i) {
    if (key(i) != key(0)) return false;
  }
  return true;
}

std::size_t filled_cells(const Column& column) {
  const auto blanks = column.is_category() ? std::ranges::count(column.codes(), blank_code)
                                           : std::ranges::count_if(column.numbers(), is_blank);
  return column.size() - static_cast<std::size_t>(blanks);
}

bool holds_whole_numbers(const Column& column) {
  return column.type() == ColumnType::Number && std::ranges::all_of(column.numbers(), [](double number) {
           return is_blank(number) || number == std::floor(number);
         });
}

std::size_t distinct_cells(const Column& column) {
  if (column.is_category()) return column.levels().size();
  std::vector<double> numbers(column.numbers().begin(), column.numbers().end());
  std::erase_if(numbers, is_blank);
  if (!std::ranges::is_sorted(numbers)) std::ranges::sort(numbers);
  return static_cast<std::size_t>(std::unique(numbers.begin(), numbers.end()) - numbers.begin());
}

/// Each whole number of a stretch exactly once, in any order. A short stretch must start at 0 or 1, for it may be
/// years.
bool counts_the_rows(const Column& column) {
  constexpr double longest_series = 200;
  const std::span<const double> numbers = column.numbers();
  const auto count = static_cast<double>(numbers.size());
  std::vector<bool> seen(2 * numbers.size());
  double least = numbers.front();
  double most = least;
  for (const double number : numbers) {
    least = std::min(least, number);
    most = std::max(most, number);
    if (number != std::floor(number) || most - least >= count) return false;
    const auto place = static_cast<std::size_t>(number - numbers.front() + count);
    if (seen[place]) return false;
    seen[place] = true;
  }
  return least == 0 || least == 1 || count > longest_series;
}

bool is_identifier(const Column& column) {
  constexpr std::size_t fewest_values = 3;
  if (column.size() < fewest_values || column.type() == ColumnType::DateTime) return false;
  if (!column.is_category()) {
    if (counts_the_rows(column)) return true;
    if (!is_named_like_id(column.name()) || !holds_whole_numbers(column)) return false;
  }
  const std::size_t distinct = distinct_cells(column);
  return distinct >= fewest_values && distinct == filled_cells(column);
}

bool is_repeating_person_id(const Column& column) {
  constexpr std::size_t fewest_people = 20;  ///< "customer" may also hold "new" and "returning"
  const bool named_id = is_named_like_person_id(column.name());
  if (!named_id && !is_named_like_person(column.name())) return false;
  if (!column.is_category() && !holds_whole_numbers(column)) return false;
  const std::size_t distinct = distinct_cells(column);
  return distinct >= (named_id ? 2 : fewest_people) && distinct < filled_cells(column);
}

/// Phrases that seldom repeat.
bool is_free_text(const Column& column) {
  constexpr std::size_t fewest_texts = 20;
  const Names& levels = column.levels();
  if (levels.size() < fewest_texts) return false;
  const std::size_t sampled = std::min<std::size_t>(levels.size(), 1000);
  std::size_t spaces = 0;
  for (std::size_t i = 0; i < sampled; ++i) spaces += static_cast<std::size_t>(std::ranges::count(levels[i], ' '));
  return spaces >= 2 * sampled && 2 * levels.size() > filled_cells(column);
}

/// Whether, but for a few rows, one class always has a certain value (or a blank) and the other never does.
bool marks_a_class(const Column& column, const Target& target, double marked, std::size_t exceptions) {
  constexpr std::size_t sample_size = 15;
  std::vector<std::uint64_t> sample;
  for (std::size_t i = 0; i < target.rows.size() && sample.size() < sample_size; ++i) {
    if (target.values[target.rows[i]] == marked) sample.push_back(cell_key(column, target.rows[i]));
  }
  const std::uint64_t mark = std::ranges::max(sample, {}, [&](auto key) { return std::ranges::count(sample, key); });
  std::size_t misses = 0;
  for (const Row row : target.rows) {
    if ((cell_key(column, row) == mark) != (target.values[row] == marked) && ++misses > exceptions) return false;
  }
  return true;
}

/// Whether, but for a few rows, each of a few well-repeated levels belongs to one class.
bool levels_name_the_class(const Column& column, const Target& target, std::size_t exceptions) {
  constexpr std::size_t most_levels = 12;
  constexpr std::size_t rows_per_level = 10;
  const std::size_t levels = column.levels().size();
  if (levels == 0 || levels > most_levels || levels * rows_per_level > target.rows.size()) return false;
  std::vector<std::array<std::size_t, 2>> counts(levels + 1);
  std::size_t misses = 0;
  for (const Row row : target.rows) {
    auto& count = counts[static_cast<std::size_t>(column.codes()[row] + 1)];
    const auto own = static_cast<std::size_t>(target.values[row]);
    if (++count[own] <= count[1 - own] && ++misses > exceptions) return false;
  }
  return true;
}

bool is_leak(const Column& column, const Target& target, std::size_t rarer_class_rows) {
  constexpr std::size_t fewest_rows = 5;  ///< with fewer, chance restates the target
  if (rarer_class_rows < fewest_rows) return false;
  const std::size_t exceptions = rarer_class_rows / 100;
  return marks_a_class(column, target, 0, exceptions) || marks_a_class(column, target, 1, exceptions) ||
         levels_name_the_class(column, target, exceptions);
}

std::size_t rarer_class_rows(const Target* target) {
  if (!target || target->task != Task::Binary) return 0;
  const auto positives = static_cast<std::size_t>(std::ranges::count(target->values, 1.0));
  return std::min(positives, target->rows.size() - positives);
}

}  // namespace

std::vector<std::optional<Exclusion>> exclusions_of(std::span<const Column> columns, const Target* target,
                                                    const Progress& progress) {
  const std::size_t rarer = rarer_class_rows(target);
  const auto exclusion_of = [&](const Column& column) -> std::optional<Exclusion> {
    if (is_constant(column, target)) return Exclusion::Constant;
    if (is_repeating_person_id(column)) return Exclusion::PersonId;
    if (is_free_text(column)) return Exclusion::FreeText;
    if (is_identifier(column)) return Exclusion::Identifier;
    if (target && is_leak(column, *target, rarer)) return Exclusion::Leak;
    return std::nullopt;
  };
  std::vector<std::optional<Exclusion>> exclusions(columns.size());
  parallel_for(columns.size(), [&](std::size_t i) {
    progress.check();
    exclusions[i] = exclusion_of(columns[i]);
  });
  return exclusions;
}

}  // namespace assay::evaluate
