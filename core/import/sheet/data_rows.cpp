#include "core/import/sheet/data_rows.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/import/cells/reading.h"
#include "core/import/sheet/totals.h"

namespace assay::reading {
namespace {

using Oddity = RowReport::Oddity;

constexpr std::size_t most_totals = 10;

class RowSorter {
 public:
  RowSorter(const Block& block, const Layout& layout) : block_(block), layout_(layout), width_(layout.named_width()) {}

  DataRows sort(bool is_first) && {
    std::span<const Record> rows = block_.rows;
    const std::size_t footnotes = block_.is_last ? start_of_footnotes(rows) : rows.size();
    const std::size_t totals = block_.is_last ? start_of_totals(rows.first(footnotes)) : rows.size();
    const bool leads_with_total = is_first && totals > 0 && total_in(rows.front());

    found_.rows.reserve(totals);
    if (leads_with_total) set_aside(rows.front());
    for (std::size_t i = leads_with_total; i < totals && !found_.fault; ++i) {
      if (is_break(rows[i])) [[unlikely]]
        found_.report.add(Oddity::Break, rows[i].line);
      if (is_ordinary(rows[i])) [[likely]] {
        found_.rows.push_back(rows[i]);
      } else {
        sort_odd_row(rows[i]);
      }
    }
    for (const Record& row : rows.subspan(totals)) set_aside(row);
    if (!found_.fault) found_.fault = block_.fault;
    found_.ends_unlabelled = !found_.rows.empty() && cell(found_.rows.back(), 0).empty();
    return std::move(found_);
  }

 private:
  std::string_view cell(const Record& row, std::size_t column) const { return trimmed(block_.cell(row, column)); }

  std::size_t filled(const Record& row) const {
    std::size_t count = 0;
    for (std::size_t column = 0; column < row.size; ++column) count += !cell(row, column).empty();
    return count;
  }

  bool is_ordinary(const Record& row) const {
    const std::string_view first = block_.cell(row, 0);
    return row.size == layout_.header.size() && !first.empty() && is_visible(first.front()) &&
           first != layout_.header.front();
  }

  bool is_break(const Record& row) const {
    if (row.size == 1 && width_ == 1) return false;
    const std::string_view first = block_.cell(row, 0);
    const std::string_view second = block_.cell(row, 1);
    if (!first.empty() && first.front() > '#' && !second.empty() && second.front() > ' ') [[likely]]
      return false;
    std::size_t count = 0;
    for (std::size_t column = 0; column < row.size && count < 2; ++column) count += !cell(row, column).empty();
    return count < 2 || cell(row, 0).starts_with("# ");
  }

  /// Writers quote the first cell of a row of blanks to show that the row is meant.
  bool is_blank_row(const Record& row) const {
    const bool is_meant = row.only_first_is_quoted || (layout_.keeps_empty_rows && row.size > 1);
    return !is_meant && filled(row) == 0;
  }

  bool repeats_header(const Record& row) const {
    if (layout_.header_line == 0 || row.size < width_ || width_ < 2) return false;
    for (std::size_t column = 0; column < width_; ++column) {
      if (cell(row, column) != layout_.header[column]) return false;
    }
    return true;
  }

  /// Words in the first cell and nothing else.
  bool is_remark(const Record& row) const {
    const std::string_view first = cell(row, 0);
    return (width_ > 1 || first == "```") && !first.empty() && filled(row) == 1 && !read_number(first) &&
           !read_time(first);
  }

  std::optional<TotalRow> total_in(const Record& row) const {
    if (layout_.keeps_totals || filled(row) < 2) return std::nullopt;
    TotalRow total{.line = row.line};
    for (std::size_t column = 0; column < row.size; ++column) total.cells.emplace_back(cell(row, column));
    while (total.cells[total.label_column].empty()) ++total.label_column;
    const auto is_number = [](const std::string& text) { return read_number(text).has_value(); };
    const bool is_total = is_total_label(total.cells[total.label_column]) &&
                          std::ranges::any_of(total.cells, is_number) && !contains(layout_.false_totals, total.cells);
    return is_total ? std::optional(total) : std::nullopt;
  }

  /// Remarks at the end are footnotes where something sets them apart from the data.
  std::size_t start_of_footnotes(std::span<const Record> rows) const {
    std::size_t start = rows.size();
    while (start > 0 && (is_blank_row(rows[start - 1]) || is_remark(rows[start - 1]))) --start;
    if (start > 0 && total_in(rows[start - 1])) return start;
    for (; start < rows.size(); ++start) {
      const Record& row = rows[start];
      if (is_blank_row(row) || (row.size == 1 && (!layout_.first_column_is_text || cell(row, 0) == "```"))) break;
    }
    return start;
  }

  std::size_t start_of_totals(std::span<const Record> rows) const {
    std::size_t start = rows.size();
    for (std::size_t count = 0; start > 0 && count < most_totals; --start) {
      if (is_blank_row(rows[start - 1])) continue;
      if (!total_in(rows[start - 1])) break;
      ++count;
    }
    return start;
  }

  void set_aside(const Record& row) {
    if (std::optional<TotalRow> total = total_in(row)) return found_.report.add(std::move(*total));
    if (!is_blank_row(row)) return found_.report.add(Oddity::Footnote, row.line);
    if (row.size > 1) found_.report.add(Oddity::Blank, row.line);  // an empty line at the end was never a row
  }

  void sort_odd_row(const Record& row) {
    // In a single column, an empty line is a missing value.
    if (width_ > 1 && is_blank_row(row)) return found_.report.add(Oddity::Blank, row.line);
    if (repeats_header(row)) return found_.report.add(Oddity::RepeatedHeader, row.line);
    if (row.size < width_ && cell(row, 0).starts_with("# ")) return found_.report.add(Oddity::Comment, row.line);
    for (std::size_t column = row.size; column > layout_.header.size(); --column) {
      if (cell(row, column - 1).empty()) continue;
      found_.fault = {row.line,
                      fmt::format("the row has {}, but the table has {}. A value that holds the separator must be in "
                                  "quotes; or else the separator or the header line is not the right one.",
                                  counted(column, "cell"), counted(layout_.header.size(), "column"))};
      return;
    }
    if (row.size < width_) found_.report.add(Oddity::Short, row.line);
    found_.rows.push_back(row);
  }

  const Block& block_;
  const Layout& layout_;
  std::size_t width_;
  DataRows found_;
};

}  // namespace

void RowReport::add(Oddity oddity, std::size_t line) {
  Occurrences& seen = occurrences_[oddity];
  if (seen.count++ == 0) seen.first_line = line;
}

void RowReport::add(TotalRow total) { totals_.push_back(std::move(total)); }

void RowReport::merge(const RowReport& later, std::size_t first_line) {
  for (const auto& [oddity, more] : later.occurrences_) {
    Occurrences& seen = occurrences_[oddity];
    if (seen.count == 0) seen.first_line = first_line + more.first_line;
    seen.count += more.count;
  }
  for (const TotalRow& total : later.totals_) {
    totals_.push_back({total.cells, total.label_column, first_line + total.line});
  }
}

Names RowReport::notes() const {
  struct Wording {
    Oddity oddity;
    std::string_view one, several, fate;
  };
  constexpr Wording wordings[] = {
      {Oddity::Blank, "blank row", "blank rows", "left out"},
      {Oddity::Comment, "comment", "comments", "left out"},
      {Oddity::RepeatedHeader, "copy of the header", "copies of the header", "left out"},
      {Oddity::Footnote, "line below the table", "lines below the table", "left out"},
      {Oddity::Short, "row with too few cells", "rows with too few cells", "filled out with blanks"}};
  Names notes;
  for (const Wording& wording : wordings) {
    if (!has_seen(wording.oddity)) continue;
    const auto [count, line] = occurrences_.at(wording.oddity);
    notes.push_back(fmt::format("{} {} {} ({}line {}).", counted(count, wording.one, wording.several),
                                count == 1 ? "is" : "are", wording.fate, count == 1 ? "" : "the first on ", line));
  }
  for (const TotalRow& total : totals_) {
    notes.push_back(fmt::format("The row of totals on line {} ({}) is left out.", total.line,
                                in_quotes(total.cells[total.label_column])));
  }
  return notes;
}

DataRows find_data_rows(const Block& block, bool is_first, const Layout& layout) {
  return RowSorter(block, layout).sort(is_first);
}

}  // namespace assay::reading
