#include "core/import/sheet/header.h"

#include <array>
#include <map>
#include <set>
#include <span>

#include "core/base/text.h"
#include "core/import/cells/calendar.h"
#include "core/import/cells/missing.h"
#include "core/import/cells/reading.h"

namespace assay::reading {
namespace {

constexpr std::size_t rows_to_compare = 30;
constexpr std::size_t longest_preamble = 60;

enum class CellKind { Blank, Word, Time, Number, Year };

CellKind kind_of(std::string_view cell) {
  if (cell.empty() || is_missing_value(cell)) return CellKind::Blank;
  if (const std::optional<Reading> number = read_number(cell)) {
    return cell.size() == 4 && is_recent_year(number->first()) ? CellKind::Year : CellKind::Number;
  }
  return read_time(cell) ? CellKind::Time : CellKind::Word;
}

/// The later rows, which are past any titles.
std::span<const HeadRow> body_of(const std::vector<HeadRow>& rows) {
  return std::span(rows).last(std::min(rows_to_compare, (rows.size() + 1) / 2));
}

CellKind kind_of_column(std::span<const HeadRow> body, std::size_t column) {
  std::map<CellKind, int> counts;
  for (const HeadRow& row : body) {
    if (column < row.cells.size()) ++counts[kind_of(row.cells[column])];
  }
  const int words = counts[CellKind::Word];
  const int times = counts[CellKind::Time];
  const int numbers = counts[CellKind::Number];
  const int years = counts[CellKind::Year];
  if (words > times + numbers + years) return CellKind::Word;
  if (times + numbers + years == 0) return CellKind::Blank;
  if (times > numbers + years) return CellKind::Time;
  return years > 0 ? CellKind::Year : CellKind::Number;
}

/// How a row's cells compare with the numbers and dates below them.
struct Likeness {
  std::size_t labels = 0;
  std::size_t values = 0;

  bool is_header() const { return labels > 0 && values == 0; }
  bool is_data() const { return values > 0 && labels == 0; }
};

class Body {
 public:
  explicit Body(const std::vector<HeadRow>& rows) : width_(usual_width(rows, 2)) {
    const std::span<const HeadRow> body = body_of(rows);
    for (const HeadRow& row : body) span_ = std::max(span_, row.span());
    for (std::size_t column = 0; column < span_; ++column) kinds_.push_back(kind_of_column(body, column));
  }

  std::size_t width() const { return width_; }
  std::size_t span() const { return span_; }
  bool holds_values(std::size_t column) const { return column < span_ && kinds_[column] >= CellKind::Time; }

  Likeness likeness(const HeadRow& row) const {
    Likeness found;
    std::size_t years = 0;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const CellKind kind = holds_values(column) ? kind_of(row.cells[column]) : CellKind::Blank;
      if (kind == CellKind::Blank) continue;
      if (kind == CellKind::Word || (kind == CellKind::Time) != (kinds_[column] == CellKind::Time)) {
        ++found.labels;
      } else if (kind == CellKind::Year && kinds_[column] == CellKind::Number) {
        ++years;
      } else {
        ++found.values;
      }
    }
    // Years above other numbers are names, as in a table with a column for each year, unless the row has values too.
    (found.values == 0 ? found.labels : found.values) += years;
    return found;
  }

 private:
  std::size_t width_;
  std::size_t span_ = 0;
  std::vector<CellKind> kinds_;
};

/// Names such as 0, 1, 2 or 400, 410, 420.
bool counts_up(const HeadRow& row) {
  std::vector<double> numbers;
  for (const std::string& cell : row.cells) {
    if (const std::optional<Reading> number = read_number(cell)) numbers.push_back(number->first());
  }
  if (numbers.size() < 3 || numbers[1] <= numbers[0] || numbers[1] != std::floor(numbers[1])) return false;
  const auto breaks_step = [&](double before, double after) { return after - before != numbers[1] - numbers[0]; };
  return std::ranges::adjacent_find(numbers, breaks_step) == numbers.end();
}

/// Among columns of words, a header's names do not turn up again below it, except in a copy of the header.
bool recurs_below(std::span<const HeadRow> rows) {
  const Names& first = rows.front().cells;
  std::set<std::size_t> recurring;
  for (const HeadRow& row : rows.subspan(1)) {
    if (row.cells == first) continue;
    for (std::size_t column = 0; column < std::min(first.size(), row.cells.size()); ++column) {
      if (!first[column].empty() && row.cells[column] == first[column]) recurring.insert(column);
    }
  }
  return !recurring.empty() && 2 * recurring.size() >= first.size();
}

/// The form of an email address, a path of channels or a code such as AB-123. Plain words have none.
std::string pattern_of(std::string_view cell) {
  constexpr std::size_t shortest_code = 4;
  for (const char* sign : {"@", ">"}) {
    if (cell.find(sign, 1) != std::string_view::npos) return sign;
  }
  if (cell.size() < shortest_code || !has_digit(cell)) return {};
  std::string pattern(cell);
  std::ranges::replace_if(pattern, is_digit, '9');
  std::ranges::replace_if(pattern, is_upper, 'A');
  std::ranges::replace_if(pattern, is_lower, 'a');
  return pattern;
}

/// The pattern of most of a column's cells, if they share one.
std::string usual_pattern(std::span<const HeadRow> rows, std::size_t column) {
  std::map<std::string, std::size_t> counts;
  for (const HeadRow& row : rows) {
    if (column >= row.cells.size()) continue;
    std::string pattern = pattern_of(row.cells[column]);
    if (2 * ++counts[pattern] > rows.size()) return pattern;
  }
  return {};
}

/// How the first row compares with the patterns of the text below it.
Likeness likeness_of_patterns(std::span<const HeadRow> rows) {
  const Names& first = rows.front().cells;
  const std::span<const HeadRow> below = rows.subspan(1, std::min(rows_to_compare, rows.size() - 1));
  Likeness found;
  for (std::size_t column = 0; column < first.size(); ++column) {
    const std::string usual = usual_pattern(below, column);
    if (usual.empty() || kind_of(first[column]) == CellKind::Blank) continue;
    if (pattern_of(first[column]) == usual) {
      ++found.values;
    } else {
      ++found.labels;
    }
  }
  return found;
}

/// A title or a comment. A header may look like either: "# x,y", or ",value" above an unnamed index.
bool is_title(const HeadRow& row, const HeadRow& next, const Body& body) {
  const Likeness below = body.likeness(next);
  if (row.cells.size() == body.width() && !next.follows_gap) {
    if (body.likeness(row).is_data() || (below.is_data() && !next.is_comment())) return false;
    if (row.filled() > 1 && !below.is_header() && !next.is_comment()) return false;
    if (row.filled() == 1 && body.width() == 2 && row.cells.front().empty()) return below.is_header();
  }
  if (body.span() > 1) return row.is_comment() || row.filled() == 1;
  return (row.is_comment() && !below.is_data() && row.cells.front().size() > 1) ||
         (next.follows_gap && below.is_header());
}

/// A header below details of the export, or below a row that names groups of columns.
std::optional<std::size_t> later_header(const std::vector<HeadRow>& rows, std::size_t first, const Body& body) {
  std::size_t fullest = rows[first].filled();
  std::size_t data_rows = 0;
  for (std::size_t i = first + 1; i + 1 < std::min(rows.size(), first + longest_preamble); ++i) {
    const HeadRow& row = rows[i];
    const Likeness likeness = body.likeness(row);
    const bool is_as_wide = row.span() >= body.span();
    // One line such as "Rows,120" may be among the details, but more are the table itself.
    if (is_as_wide && likeness.is_data() && ++data_rows > (body.span() == 2 ? 1U : 0U)) break;

    const bool is_fuller = row.filled() > fullest;
    const bool starts_block = row.follows_gap && body.span() > 1 && row.cells != rows[first].cells;
    const bool names_words = likeness.values == 0 && is_fuller && starts_block;
    if (is_as_wide && (likeness.is_header() ? is_fuller || starts_block : names_words)) return i;
    fullest = std::max(fullest, row.filled());
  }
  return std::nullopt;
}

bool is_unit_label(std::string_view cell) {
  const bool is_bracketed =
      (cell.starts_with('(') && cell.ends_with(')')) || (cell.starts_with('[') && cell.ends_with(']'));
  return is_bracketed || is_unit(cell) ||
         is_one_of(ascii_lower(cell), {"years", "months", "weeks", "days", "hours", "minutes", "seconds", "count",
                                       "units", "unit", "percent"});
}

}  // namespace

HeaderGuess guess_header(const std::vector<HeadRow>& rows) {
  const Body body(rows);
  std::size_t first = 0;
  while (first + 1 < rows.size() && is_title(rows[first], rows[first + 1], body)) ++first;
  if (const std::optional<std::size_t> later = later_header(rows, first, body)) return {.first = *later};

  const Likeness likeness = body.likeness(rows[first]);
  // One stray word among many values does not make a row of names.
  if (likeness.values > 0 && likeness.values >= 3 * likeness.labels) {
    return {first, first + 1 < rows.size() && counts_up(rows[first]) && !counts_up(rows[first + 1])};
  }
  if (likeness.labels > 0) return {.first = first};

  const std::span<const HeadRow> table = std::span(rows).subspan(first);
  const bool is_data = recurs_below(table) || likeness_of_patterns(table).is_data();
  return {.first = first, .is_header = !is_data, .is_presumed = !is_data};
}

bool has_units_row(const std::vector<HeadRow>& rows, std::size_t header) {
  if (header + 2 >= rows.size() || rows[header + 1].follows_gap) return false;
  const Body body(rows);
  const HeadRow& row = rows[header + 1];
  const Likeness likeness = body.likeness(row);
  if (likeness.values > 0 || body.likeness(rows[header + 2]).values == 0) return false;

  std::size_t units = 0;
  std::size_t dashes = 0;
  std::set<std::string> labels;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const std::string& cell = row.cells[column];
    units += is_unit_label(cell);
    dashes += cell == "-";
    if (body.holds_values(column) && kind_of(cell) == CellKind::Word) labels.insert(cell);
  }
  const bool has_no_other_text = row.filled() == std::max(units, likeness.labels) + dashes;
  const bool leaves_gaps = row.filled() < body.span();
  return labels.size() >= 3 || (has_no_other_text && (units > 0 || (leaves_gaps && labels.size() + dashes > 0)));
}

bool names_values_below(const std::vector<HeadRow>& rows) {
  const Likeness likeness = Body(rows).likeness(rows.front());
  const auto is_year = [](const std::string& cell) { return kind_of(cell) == CellKind::Year; };
  // One number such as 2000 is more likely an amount than the name of a column.
  return likeness.is_header() && (likeness.labels > 1 || std::ranges::none_of(rows.front().cells, is_year));
}

bool has_only_words(const HeadRow& row) {
  return std::ranges::all_of(row.cells,
                             [](const std::string& cell) { return cell.empty() || kind_of(cell) == CellKind::Word; });
}

bool are_details(const std::vector<HeadRow>& rows) {
  std::set<CellKind> kinds;
  for (const HeadRow& row : std::span(rows).subspan(1)) {
    if (row.span() > 2) return false;
    const CellKind kind = row.span() == 2 ? kind_of(row.cells[1]) : CellKind::Blank;
    if (kind != CellKind::Blank) kinds.insert(kind);
  }
  return kinds.size() != 1 || kinds.contains(CellKind::Word);
}

bool first_column_is_text(const std::vector<HeadRow>& rows) {
  return kind_of_column(body_of(rows), 0) < CellKind::Time;
}

}  // namespace assay::reading
