#include "core/study/identifiers.h"

#include <algorithm>
#include <cmath>

#include "core/evaluate/names.h"
#include "core/study/groups.h"
#include "core/table/cell_counts.h"

namespace assay::study {
namespace {

constexpr std::size_t fewest_ids = 3;

std::vector<double> distinct_numbers(std::span<const double> cells) {
  std::vector<double> numbers(cells.begin(), cells.end());
  std::erase_if(numbers, is_blank);
  if (!std::ranges::is_sorted(numbers)) std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

std::size_t distinct_cells(const Column& column) {
  return column.is_category() ? column.levels().size() : distinct_numbers(column.numbers()).size();
}

double median_gap(std::span<const double> sorted) {
  std::vector<double> gaps(sorted.size() - 1);
  std::ranges::transform(sorted.subspan(1), sorted, gaps.begin(), std::minus());
  const auto middle = gaps.begin() + std::ssize(gaps) / 2;
  std::ranges::nth_element(gaps, middle);
  return *middle;
}

}  // namespace

bool holds_whole_numbers(const Column& column) {
  return column.type() == ColumnType::Number && std::ranges::all_of(column.numbers(), [](double number) {
           return is_blank(number) || number == std::floor(number);
         });
}

bool is_constant(const Column& column, std::span<const Row> rows) {
  return std::ranges::all_of(rows, [&](Row row) { return cell_key(column, row) == cell_key(column, rows.front()); });
}

bool is_free_text(const Column& column) {
  constexpr std::size_t fewest_texts = 20;
  const Names& levels = column.levels();
  if (levels.size() < fewest_texts) return false;
  const std::size_t sampled = std::min<std::size_t>(levels.size(), 1000);
  std::size_t spaces = 0;
  for (std::size_t i = 0; i < sampled; ++i) spaces += static_cast<std::size_t>(std::ranges::count(levels[i], ' '));
  return spaces >= 2 * sampled && 2 * levels.size() > count_filled(column);
}

bool is_counter(const Column& column) {
  constexpr std::size_t longest_series = 200;  // a shorter stretch may be years
  const std::span<const double> cells = column.numbers();
  if (column.type() != ColumnType::Number || cells.size() < fewest_ids) return false;
  for (const std::size_t first : {std::size_t{64}, std::size_t{4096}}) {
    const std::span<const double> head = cells.first(std::min(first, cells.size()));
    if (head[0] != std::floor(head[0]) || distinct_numbers(head).size() < head.size()) return false;
  }
  if (!holds_whole_numbers(column)) return false;
  const std::vector<double> sorted = distinct_numbers(cells);
  if (sorted.size() < cells.size()) return false;

  const auto count = static_cast<double>(sorted.size());
  const double range = sorted.back() - sorted.front();
  const bool in_order = std::ranges::is_sorted(cells) || std::ranges::is_sorted(cells, std::greater());
  if (sorted.size() <= longest_series) {
    const bool starts_a_count = sorted.front() == 0 || sorted.front() == 1;
    return (starts_a_count && range < count) ||
           (in_order && sorted.size() >= 30 && sorted.front() < 10 && range < 2 * count);
  }
  // Measurements that lay this close would have repeated a score of times.
  if (count / median_gap(sorted) >= 40) return true;
  // A table may be sorted by a measurement, but that crowds about its middle, where a count runs evenly.
  return in_order && sorted[3 * sorted.size() / 4] - sorted[sorted.size() / 4] >= 0.4 * range;
}

bool is_identifier(const Column& column) {
  if (column.size() < fewest_ids) return false;
  if (!column.is_category() && !(evaluate::is_named_like_id(column.name()) && holds_whole_numbers(column)))
    return false;
  const std::size_t distinct = distinct_cells(column);
  return distinct >= fewest_ids && distinct == count_filled(column);
}

bool is_repeating_person_id(const Column& column) {
  constexpr std::size_t fewest_people = 20;  // "customer" may also hold "new" and "returning"
  const bool named_id = evaluate::is_named_like_person_id(column.name());
  if (!named_id && !evaluate::is_named_like_person(column.name())) return false;
  if (!column.is_category() && !holds_whole_numbers(column)) return false;
  const std::size_t distinct = distinct_cells(column);
  return distinct >= (named_id ? 2 : fewest_people) && distinct < count_filled(column);
}

}  // namespace assay::study
