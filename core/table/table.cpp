#include "core/table/table.h"

#include <algorithm>
#include <unordered_set>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay {

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {
  std::unordered_set<std::string_view> seen;
  for (const Column& each : columns_) {
    if (!seen.insert(each.name()).second) refuse("Two columns are named {}.", in_quotes(each.name()));
    if (each.size() != rows()) refuse("The column {} differs in length from the others.", in_quotes(each.name()));
  }
}

Names Table::names() const {
  Names all;
  for (const Column& each : columns_) all.push_back(each.name());
  return all;
}

const Column* Table::find(std::string_view name) const {
  const auto found = std::ranges::find(columns_, name, &Column::name);
  return found == columns_.end() ? nullptr : &*found;
}

const Column& Table::column(std::string_view name, std::string setting) const {
  if (const Column* found = find(name)) return *found;
  refuse_setting(std::move(setting), "There is no column named {}. The columns are {}.", in_quotes(name),
                 quoted_list(names(), 30));
}

Table Table::with(Column column) const {
  std::vector<Column> all = columns_;
  if (const auto namesake = std::ranges::find(all, column.name(), &Column::name); namesake != all.end()) {
    *namesake = std::move(column);
  } else {
    all.push_back(std::move(column));
  }
  return Table(std::move(all));
}

Table Table::take(std::span<const Row> rows) const {
  std::vector<Column> taken = columns_;
  parallel_for(taken.size(), [&](std::size_t i) { taken[i] = columns_[i].take(rows); });
  return Table(std::move(taken));
}

}  // namespace assay
