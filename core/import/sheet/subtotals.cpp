#include "core/import/sheet/subtotals.h"

#include <algorithm>
#include <ranges>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/sheet/totals.h"

namespace assay::reading {
namespace {

// A report has its labels at the left, and the first of them soon. Looking no further keeps large files quick.
constexpr std::size_t label_columns = 10;
constexpr std::size_t levels_to_first_label = 10'000;
constexpr std::size_t longest_label = 80;

/// Once this many more labelled rows have failed than have added up, the labels are ordinary values.
constexpr std::size_t most_excess_misses = 10;

bool is_total_word(std::string_view word) {
  return is_one_of(word, {"total", "totals", "subtotal", "subtotals", "totale", "subtotale", "totaal", "subtotaal",
                          "summe", "zwischensumme", "ergebnis", "小計", "小计"});
}

/// A label that names no group, and so can hardly be a product or a firm.
bool is_bare_label(std::string_view cell) {
  const Names words = words_of(loosely_folded(cell));
  return is_plain_total(cell) || is_total_word(joined(words, ""));
}

bool is_subtotal_label(std::string_view cell) {
  if (cell.size() > longest_label) return false;
  const Names words = words_of(loosely_folded(trimmed(cell)));
  return !words.empty() && (is_total_word(words.front()) || is_total_word(words.back()) || is_plain_total(cell));
}

using Numbers = std::vector<const RawColumn*>;

struct RunningSum {
  double sum = 0;
  std::size_t terms = 0;  ///< the numbers other than zero
};

/// For each column of numbers, from the top of the table down to some row, without the subtotals.
using RunningSums = std::vector<RunningSum>;

void add_row(RunningSums& sums, const Numbers& columns, Row row) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const double number = columns[i]->value(row);
    if (is_blank(number) || number == 0) continue;
    sums[i].sum += number;
    ++sums[i].terms;
  }
}

enum class Match {
  None,
  Trivial,  ///< every number agrees, but only as those of a group of one row or of zeros would
  Sum,      ///< one number is the sum of several; the others may be averages
};

Match match_between(const RunningSums& start, const RunningSums& end, const Numbers& columns, Row row) {
  std::size_t filled = 0;
  std::size_t agreeing = 0;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const double number = columns[i]->value(row);
    if (is_blank(number)) continue;
    ++filled;
    if (std::abs(end[i].sum - start[i].sum - number) > total_rounding * std::abs(number)) continue;
    if (number != 0 && end[i].terms - start[i].terms > 1) return Match::Sum;
    ++agreeing;
  }
  return filled > 0 && agreeing == filled ? Match::Trivial : Match::None;
}

/// A total of groups may start at any earlier total. The nearest that fits is taken.
Match match_of_groups(const std::vector<RunningSums>& starts, const RunningSums& end, const Numbers& columns, Row row) {
  for (const RunningSums& start : std::views::reverse(starts)) {
    if (const Match match = match_between(start, end, columns, row); match != Match::None) return match;
  }
  return Match::None;
}

}  // namespace

Labels subtotal_labels(const std::vector<RawColumn>& columns) {
  Labels labels;
  for (const RawColumn& column : std::span(columns).first(std::min(columns.size(), label_columns))) {
    if (!column.texts) continue;
    const std::vector<Code>& codes = column.texts->codes;
    const Names& levels = column.texts->levels;
    const auto early_levels = std::span(levels).first(std::min(levels.size(), levels_to_first_label));
    if (std::ranges::none_of(early_levels, is_subtotal_label)) continue;
    std::vector<bool> is_label;
    for (const std::string& level : levels) is_label.push_back(is_subtotal_label(level));
    for (Row row = 0; row < codes.size(); ++row) {
      const auto level = static_cast<std::size_t>(codes[row]);
      if (codes[row] != blank_code && is_label[level]) labels.emplace(row, trimmed(levels[level]));
    }
  }
  return labels;
}

bool hides_subtotal_label(const RawColumn& column) {
  return !column.texts && std::ranges::any_of(column.parsed->survey.first_strays, is_subtotal_label, &Example::text);
}

Rows subtotals_among(const Labels& labels, const std::vector<RawColumn>& table, const Progress& progress) {
  Numbers columns;
  for (const RawColumn& column : table) {
    if (column.holds_numbers()) columns.push_back(&column);
  }
  RunningSums above(columns.size());
  std::vector<RunningSums> starts{above};
  Rows subtotals;
  std::size_t misses = 0;
  std::size_t sums = 0;
  bool has_plain_sum = false;
  Row next = 0;
  for (const auto& [row, label] : labels) {
    progress.check();
    const bool follows_label = next == row;
    for (; next < row; ++next) add_row(above, columns, next);
    const Match match = follows_label ? match_of_groups(starts, above, columns, row)
                                      : match_between(starts.back(), above, columns, row);
    if (match == Match::None) {
      if (++misses > sums + most_excess_misses) return {};
      add_row(above, columns, row);
    } else {
      subtotals.push_back(row);
    }
    if (match == Match::Sum) {
      ++sums;
      has_plain_sum = has_plain_sum || is_bare_label(label) || row + 1 == table.front().size();
    }
    starts.push_back(above);
    next = row + 1;
  }
  const bool is_beyond_chance = sums > misses && (sums > 1 || has_plain_sum);
  return is_beyond_chance ? subtotals : Rows();
}

}  // namespace assay::reading
