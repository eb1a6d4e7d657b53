#include "core/import/csv/quoting.h"

#include <ranges>
#include <vector>

#include "core/base/text.h"

namespace assay::reading {
namespace {

using Form = QuotedCell::Form;

/// Past a stray quote, a cell ends with its line, or at the first separator that the quotes leave outside.
QuotedCell cell_with_stray_quote(std::string_view text, std::size_t open, std::size_t stray, char separator) {
  if (count_line_ends(text.substr(open, stray - open)) > 0) return {.form = Form::Broken, .end = stray + 1};
  bool is_inside = false;
  std::size_t end = stray + 1;
  for (; end < text.size() && !is_line_end(text[end]); ++end) {
    if (text[end] == separator && (!is_inside || text[end - 1] == '"')) break;
    is_inside ^= text[end] == '"';
  }
  const bool is_wrapped = text[end - 1] == '"' && (is_inside || text[stray + 1] != ' ');
  return {.form = is_wrapped ? Form::Loose : Form::Literal, .close = end - 1, .end = end};
}

/// The position after the last line end before `limit`, or 0.
std::size_t start_of_line(std::string_view text, std::size_t limit) {
  return text.substr(0, limit).find_last_of("\r\n") + 1;
}

}  // namespace

bool opens_cell(std::string_view text, std::size_t quote, char separator) {
  while (quote > 0 && text[quote - 1] == ' ' && separator != ' ') --quote;
  return quote == 0 || text[quote - 1] == separator || is_line_end(text[quote - 1]);
}

QuotedCell find_quoted_cell(std::string_view text, std::size_t open, char separator) {
  QuotedCell cell;
  cell.close = text.find('"', open + 1);
  while (cell.close != std::string_view::npos && text.substr(cell.close + 1).starts_with('"')) {
    cell.has_doubled_quotes = true;
    cell.close = text.find('"', cell.close + 2);
  }
  if (cell.close == std::string_view::npos) return {.form = Form::Unclosed, .end = text.size()};
  cell.end = cell.close + 1;
  while (cell.end < text.size() && text[cell.end] == ' ' && separator != ' ') ++cell.end;
  if (cell.end == text.size() || text[cell.end] == separator || is_line_end(text[cell.end])) return cell;
  return cell_with_stray_quote(text, open, cell.close, separator);
}

std::size_t whole_rows_length(std::string_view text, char separator) {
  take_suffix(text, "\r");  // its line feed may be yet to come
  text = text.substr(0, start_of_line(text, text.size()));

  std::vector<std::pair<std::size_t, std::size_t>> quoted;
  for (std::size_t quote = text.find('"'); quote != std::string_view::npos;) {
    if (!opens_cell(text, quote, separator)) {
      quote = text.find('"', quote + 1);
      continue;
    }
    const QuotedCell cell = find_quoted_cell(text, quote, separator);
    if (cell.form == Form::Broken) return text.size();  // to be refused, where lines are counted
    quoted.emplace_back(quote, cell.end);
    quote = text.find('"', cell.end);
  }
  std::size_t length = text.size();
  for (; !quoted.empty() && quoted.back().second >= length; quoted.pop_back()) {
    if (quoted.back().first < length) length = start_of_line(text, quoted.back().first);
  }
  return length;
}

}  // namespace assay::reading
