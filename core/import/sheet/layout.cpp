#include "core/import/sheet/layout.h"

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/limits.h"
#include "core/import/sheet/header.h"

namespace assay::reading {
namespace {

Names header_cells(const std::vector<HeadRow>& rows, const HeaderGuess& guess) {
  if (guess.is_header) {
    Names names = rows[guess.first].cells;
    if (names.size() > 1 && rows[guess.first].has_comment_mark()) names.front().erase(0, 2);
    return names;
  }
  return Names(std::max(usual_width(rows, 1), rows[guess.first].cells.size()));
}

void note_layout(Layout& layout, std::size_t table_line, const std::optional<std::string>& title) {
  if (title) {
    layout.notes.push_back(
        fmt::format("The table starts on line {}. What is above it, from {} on, is not read as data.", table_line,
                    in_quotes(trimmed(*title))));
  }
  if (layout.header_line == 0) {
    layout.notes.emplace_back("The file is read as having no header, so its columns are numbered.");
  }
}

}  // namespace

std::size_t Layout::named_width() const {
  std::size_t width = header.size();
  while (header_line > 0 && width > 1 && header[width - 1].empty()) --width;
  return width;
}

Layout find_layout(const Sheet& sheet, const Region& region, const ImportOptions& options) {
  const std::string file = sheet.origin().file;
  const std::size_t given_line = options.given_header_line();
  const Head head = sheet.head(region, given_line);
  const std::size_t line = head.region.first_line;
  const std::vector<HeadRow> rows = head_rows(head.block);
  if (rows.empty()) {
    if (head.block.fault) head.block.fault->raise(file, line);
    refuse_setting("header-line", "{} has no table from line {} on.", file, std::max(given_line, line));
  }
  for (const HeadRow& row : rows) check_limits(file, {.columns = row.cells.size()});

  HeaderGuess guess = given_line > 0 ? HeaderGuess{} : guess_header(rows);
  if (options.header_line == 0) guess.is_header = false;
  const HeadRow& first = rows[guess.first];
  const bool has_units = guess.is_header && !options.keep_units && has_units_row(rows, guess.first);
  const HeadRow& last_above = rows[guess.first + has_units];

  Layout layout{.header = header_cells(rows, guess),
                .data = head.region,
                .keeps_empty_rows = options.keep_empty_rows,
                .keeps_totals = options.keep_total};
  layout.header_line = guess.is_header ? line + first.line : 0;
  layout.data.first_line += guess.is_header ? last_above.next_line : first.line;
  layout.data.begin += guess.is_header ? last_above.next_offset : first.offset;
  layout.first_column_is_text = first_column_is_text(rows);
  const bool has_title = guess.first > 0 || line > head.top_line;
  note_layout(layout, line + first.line, has_title ? std::optional(head.top_text) : std::nullopt);
  if (guess.is_header && guess.is_presumed) {
    layout.notes.push_back(
        fmt::format("Line {} is taken to hold the column names, for it is text like the rows below. If it is data, set "
                    "the header line to 0.",
                    layout.header_line));
  }
  if (has_units) {
    layout.notes.push_back(
        fmt::format("Line {} holds units or descriptions, and is not read as data.", line + last_above.line));
  }
  return layout;
}

}  // namespace assay::reading
