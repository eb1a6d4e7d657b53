#include "core/import/csv/row_report.h"

#include <fmt/format.h>

#include "core/base/wording.h"

namespace assay::reading {

void RowReport::add(Oddity oddity, std::size_t line) {
  Sightings& seen = sightings_[static_cast<std::size_t>(oddity)];
  if (seen.count++ == 0) seen.first_line = line;
}

void RowReport::add(TotalRow total) { totals_.push_back(std::move(total)); }

void RowReport::merge(const RowReport& later, std::size_t first_line) {
  for (std::size_t i = 0; i < sightings_.size(); ++i) {
    if (sightings_[i].count == 0) sightings_[i].first_line = first_line + later.sightings_[i].first_line;
    sightings_[i].count += later.sightings_[i].count;
  }
  for (const TotalRow& total : later.totals_) {
    totals_.push_back({total.cells, total.label_column, first_line + total.line});
  }
}

Names RowReport::notes() const {
  struct Wording {
    std::string_view one, several, fate;
  };
  constexpr Wording wordings[] = {{"blank row", "blank rows", "left out"},
                                  {"comment", "comments", "left out"},
                                  {"copy of the header", "copies of the header", "left out"},
                                  {"line below the table", "lines below the table", "left out"},
                                  {"row with too few cells", "rows with too few cells", "filled out with blanks"}};
  Names notes;
  for (std::size_t i = 0; i < sightings_.size(); ++i) {
    const auto [count, line] = sightings_[i];
    if (count == 0) continue;
    notes.push_back(fmt::format("{} {} {} ({}line {}).", counted(count, wordings[i].one, wordings[i].several),
                                count == 1 ? "is" : "are", wordings[i].fate, count == 1 ? "" : "the first on ", line));
  }
  for (const TotalRow& total : totals_) {
    notes.push_back(fmt::format("The row of totals on line {} ({}) is left out.", total.line,
                                in_quotes(total.cells[total.label_column])));
  }
  return notes;
}

}  // namespace assay::reading
