#include "core/attribution/input/column_sample.h"

#include <algorithm>
#include <unordered_map>

#include "core/attribution/input/words.h"
#include "core/attribution/journeys/totals.h"

namespace assay::attribution {

ColumnSample::ColumnSample(const Column& column) {
  constexpr std::size_t most_rows = 20'000;
  std::vector<double> filled;
  for (std::size_t row = 0; row < std::min(column.size(), most_rows); ++row) {
    cells_.push_back(id_at(column, row));
    if (!is_blank(cells_.back())) filled.push_back(cells_.back());
  }
  std::ranges::sort(filled);
  distinct_ = filled.size() - std::ranges::unique(filled).size();
  fullness_ = share_of(static_cast<double>(filled.size()), static_cast<double>(cells_.size()));
  variety_ = share_of(static_cast<double>(distinct_), static_cast<double>(filled.size()));
}

bool ColumnSample::varies_within(const ColumnSample& groups) const {
  std::unordered_map<double, double> first_of_group;
  std::size_t later = 0;
  std::size_t changed = 0;
  for (std::size_t row = 0; row < cells_.size(); ++row) {
    if (is_blank(cells_[row]) || is_blank(groups.cells_[row])) continue;
    const auto [first, is_new] = first_of_group.try_emplace(groups.cells_[row], cells_[row]);
    later += is_new ? 0 : 1;
    changed += first->second == cells_[row] ? 0 : 1;
  }
  return 100 * changed > later;
}

double id_at(const Column& column, std::size_t row) {
  if (!column.is_category()) return column.numbers()[row] == 0 ? blank : column.numbers()[row];
  const Code code = column.codes()[row];
  return code == blank_code || means_unset(column.levels()[static_cast<std::size_t>(code)]) ? blank : code;
}

}  // namespace assay::attribution
