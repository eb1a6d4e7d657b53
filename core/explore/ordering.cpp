#include "core/explore/ordering.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <numeric>

#include "core/base/parallel.h"
#include "core/base/text.h"

namespace assay {
namespace {

constexpr std::size_t cells_a_block = 1 << 16;

/// Each run of digits is preceded by its length, so that comparing bytes compares the numbers.
std::string natural_key(const std::string& text) {
  const std::string folded = case_folded(text);
  std::string key;
  for (std::string_view rest = folded; !rest.empty();) {
    const std::string_view words = rest.substr(0, rest.find_first_of("0123456789"));
    rest.remove_prefix(words.size());
    std::string_view number = take_digits(rest);
    key += words;
    if (number.empty()) continue;
    number.remove_prefix(std::min(number.find_first_not_of('0'), number.size() - 1));
    key += {'0', static_cast<char>(std::min<std::size_t>(number.size(), 127))};
    key += number;
  }
  return key;
}

Rows level_ranks(const Names& levels, const Progress& progress) {
  std::vector<std::pair<std::string, Row>> keyed(levels.size());
  parallel_blocks(levels.size(), cells_a_block, [&](std::size_t begin, std::size_t end) {
    progress.check();
    for (std::size_t i = begin; i < end; ++i) keyed[i] = {natural_key(levels[i]), static_cast<Row>(i)};
  });
  std::size_t comparisons = 0;
  std::ranges::sort(keyed, [&](const auto& one, const auto& other) {
    if (++comparisons % cells_a_block == 0) progress.check();
    return one < other;
  });
  Rows ranks(levels.size());
  for (Row rank = 0; rank < keyed.size(); ++rank) ranks[keyed[rank].second] = rank;
  return ranks;
}

/// Unsigned integers in the same order as the numbers.
std::uint64_t ordered_bits(double number) {
  const auto bits = std::bit_cast<std::uint64_t>(number);
  return number < 0 ? ~bits : bits | std::uint64_t{1} << 63;
}

/// Least significant digit first, passing over digits in which all keys agree.
Rows radix_sorted(std::vector<std::uint64_t> keys, Rows rows, const Progress& progress) {
  constexpr int digit_bits = 11;
  constexpr std::uint64_t digit_mask = (1 << digit_bits) - 1;
  std::uint64_t varying = 0;
  for (const std::uint64_t key : keys) varying |= key ^ keys.front();
  std::vector<std::uint64_t> moved_keys(keys.size());
  Rows moved_rows(rows.size());
  while (varying != 0) {
    const int shift = std::countr_zero(varying);
    progress.report(shift / 64.0);
    std::array<Row, digit_mask + 1> next{};
    for (const std::uint64_t key : keys) ++next[key >> shift & digit_mask];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), Row{0});
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Row to = next[keys[i] >> shift & digit_mask]++;
      moved_keys[to] = keys[i];
      moved_rows[to] = rows[i];
    }
    keys.swap(moved_keys);
    rows.swap(moved_rows);
    varying &= ~(digit_mask << shift);
  }
  return rows;
}

using Marks = std::vector<std::uint8_t>;

void mark_texts(const Column& column, const std::string& sought, Marks& found, const Progress& progress) {
  const Names& levels = column.levels();
  Marks matches(levels.size());
  parallel_blocks(levels.size(), cells_a_block, [&](std::size_t begin, std::size_t end) {
    progress.check();
    for (std::size_t i = begin; i < end; ++i) matches[i] = case_folded(levels[i]).find(sought) != std::string::npos;
  });
  for (std::size_t row = 0; row < found.size(); ++row) {
    if (!column.is_blank_at(row)) found[row] |= matches[static_cast<std::size_t>(column.codes()[row])];
  }
}

bool spelling_contains(const Column& column, std::size_t row, std::string_view sought) {
  if (column.type() == ColumnType::DateTime) return column.text(row).find(sought) != std::string::npos;
  std::array<char, 32> text{};
  char* end = fmt::format_to(text.data(), FMT_COMPILE("{}"), column.numbers()[row]);
  return std::string_view(text.data(), end).find(sought) != std::string_view::npos;
}

void mark_numbers(const Column& column, const std::string& sought, Marks& found, const Progress& progress) {
  if (sought.find_first_not_of("0123456789.+-: ") != std::string::npos) return;
  // The grid pads decimals with zeros, so 22.00 must find 22.
  double equal = blank;
  const char* last = sought.data() + sought.size();
  if (column.type() != ColumnType::Number || std::from_chars(sought.data(), last, equal).ptr != last) equal = blank;
  parallel_blocks(found.size(), cells_a_block, [&](std::size_t begin, std::size_t end) {
    progress.check();
    // Spelling a number out is slow, and most columns repeat theirs.
    constexpr int memory_bits = 12;
    std::vector<std::pair<double, bool>> remembered(1 << memory_bits, {blank, false});
    for (std::size_t row = begin; row < end; ++row) {
      const double number = column.numbers()[row];
      if (found[row] || is_blank(number)) continue;
      if (!column.offsets().empty()) {  // one instant may be spelt in several ways
        found[row] = spelling_contains(column, row, sought);
        continue;
      }
      auto& known = remembered[std::bit_cast<std::uint64_t>(number) * 0x9e3779b97f4a7c15 >> (64 - memory_bits)];
      if (known.first != number) known = {number, number == equal || spelling_contains(column, row, sought)};
      found[row] = known.second;
    }
  });
}

}  // namespace

Rows sorted_rows(const Column& column, Rows rows, Direction direction, const Progress& progress) {
  Rows blanks;
  std::ranges::copy_if(rows, std::back_inserter(blanks), [&](Row row) { return column.is_blank_at(row); });
  std::erase_if(rows, [&](Row row) { return column.is_blank_at(row); });
  const Rows ranks = level_ranks(column.levels(), progress);
  const std::uint64_t flip = direction == Direction::Descending ? ~std::uint64_t{0} : 0;
  std::vector<std::uint64_t> keys(rows.size());
  std::ranges::transform(rows, keys.begin(), [&](Row row) {
    return flip ^ (column.is_category() ? ranks[static_cast<std::size_t>(column.codes()[row])]
                                        : ordered_bits(column.numbers()[row]));
  });
  rows = radix_sorted(std::move(keys), std::move(rows), progress);
  append(rows, blanks);
  return rows;
}

Rows search_rows(const Table& table, std::string_view sought, const Progress& progress) {
  const std::string folded = case_folded(sought);
  Marks found(table.rows());
  double done = 0;
  for (const Column& column : table.columns()) {
    progress.report(done++ / static_cast<double>(table.columns().size()));
    (column.is_category() ? mark_texts : mark_numbers)(column, folded, found, progress);
  }
  Rows rows;
  for (Row row = 0; row < found.size(); ++row) {
    if (found[row]) rows.push_back(row);
  }
  return rows;
}

}  // namespace assay
