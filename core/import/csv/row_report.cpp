#include "core/import/csv/row_report.h"

#include <fmt/format.h>

#include "core/base/wording.h"

namespace assay::reading {

void RowReport::add(Oddity oddity, std::size_t line) {
  Sightings& seen = sightings_[oddity];
  if (seen.count++ == 0) seen.first_line = line;
}

void RowReport::add(TotalRow total) { totals_.push_back(std::move(total)); }

void RowReport::merge(const RowReport& later, std::size_t first_line) {
  for (const auto& [oddity, more] : later.sightings_) {
    Sightings& seen = sightings_[oddity];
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
    const auto [count, line] = sightings_.at(wording.oddity);
    notes.push_back(fmt::format("{} {} {} ({}line {}).", counted(count, wording.one, wording.several),
                                count == 1 ? "is" : "are", wording.fate, count == 1 ? "" : "the first on ", line));
  }
  for (const TotalRow& total : totals_) {
    notes.push_back(fmt::format("The row of totals on line {} ({}) is left out.", total.line,
                                in_quotes(total.cells[total.label_column])));
  }
  return notes;
}

}  // namespace assay::reading
