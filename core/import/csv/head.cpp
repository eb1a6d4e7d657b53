#include "core/import/csv/head.h"

#include <map>

#include "core/base/text.h"
#include "core/import/cells/reading.h"

namespace assay::reading {
namespace {

constexpr std::size_t most_head_rows = 300;

/// A name above numbers such as 12,5 is one column, not a title above two.
bool are_decimal_commas(const std::vector<HeadRow>& rows) {
  const auto is_number = [](const HeadRow& row) {
    return row.cells.size() == 1 || (row.cells.size() == 2 && read_number(row.cells[0] + ',' + row.cells[1]));
  };
  return rows.front().cells.size() == 1 && (rows.size() < 2 || !rows[1].follows_gap) &&
         std::ranges::all_of(rows, is_number);
}

/// How like a table the text is when split this way, or 0 if it is just one column.
double regularity(std::string_view text, char separator) {
  Head head = split_head(text, separator);
  std::vector<HeadRow>& rows = head.rows;
  const std::size_t width = usual_width(rows, 2);
  std::erase_if(rows, [&](const HeadRow& row) { return row.is_comment() && row.cells.size() != width; });
  if (width == 0 || (separator == ',' && are_decimal_commas(rows))) return 0;

  const auto is_split = [](const HeadRow& row) { return row.cells.size() > 1; };
  const auto is_usual = [&](const HeadRow& row) { return row.cells.size() == width; };
  const auto split = std::ranges::count_if(rows, is_split);
  const auto first_split = std::ranges::find_if(rows, is_split);
  const bool is_set_apart =
      first_split == rows.begin() || (first_split->follows_gap && 2 * split > rows.end() - first_split);
  if (2 * split <= std::ssize(rows) && !is_set_apart) return 0;

  const bool starts_regularly = rows.size() > 1 && is_usual(rows[0]) && is_usual(rows[1]);
  const auto count = static_cast<double>(rows.size() + head.unclosed_quote.has_value());
  return static_cast<double>(split + std::ranges::count_if(rows, is_usual)) / count + (starts_regularly ? 0.5 : 0);
}

}  // namespace

std::size_t HeadRow::filled() const { return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, "")); }

std::size_t HeadRow::span() const {
  std::size_t count = cells.size();
  while (count > 0 && cells[count - 1].empty()) --count;
  return count;
}

Names trimmed_cells(const Records& records, const Record& row) {
  Names cells;
  for (std::size_t column = 0; column < row.size; ++column) cells.emplace_back(trimmed(records.cell(row, column)));
  return cells;
}

Head split_head(std::string_view text, char separator) {
  std::string copy(text);
  const Records records(copy, separator, most_head_rows + 1);
  const std::vector<Record>& all = records.rows();
  Head head{.unclosed_quote = records.unclosed_quote()};
  bool follows_gap = false;
  for (std::size_t i = 0; i < std::min(all.size(), most_head_rows); ++i) {
    const Record next = i + 1 < all.size() ? all[i + 1] : records.rest();
    HeadRow row{.cells = trimmed_cells(records, all[i]),
                .line = all[i].line,
                .offset = all[i].offset,
                .next_line = next.line,
                .next_offset = next.offset,
                .follows_gap = follows_gap};
    follows_gap = row.span() == 0;
    if (!follows_gap) head.rows.push_back(std::move(row));
  }
  return head;
}

std::size_t usual_width(const std::vector<HeadRow>& rows, std::size_t fewest) {
  std::map<std::size_t, std::size_t> rows_of_width;
  std::pair<std::size_t, std::size_t> best;  // rows, then width
  for (const HeadRow& row : rows) {
    const std::size_t width = row.cells.size();
    if (width >= fewest) best = std::max(best, {++rows_of_width[width], width});
  }
  return best.second;
}

char guess_separator(std::string_view text) {
  char best = no_separator;
  double best_regularity = 0;
  // A tie goes to the earlier, since commas are the commoner inside cells.
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (text.find(separator) == std::string_view::npos) continue;
    if (const double found = regularity(text, separator); found > best_regularity) {
      best = separator;
      best_regularity = found;
    }
  }
  return best;
}

}  // namespace assay::reading
