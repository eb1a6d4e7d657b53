#include "core/table/table.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay {

Table::Table(std::vector<Column> columns) {
  const auto content = std::make_shared<Content>(Content{std::move(columns)});
  content_ = content;
  for (const Column& each : content->columns) {
    if (!content->by_name.emplace(each.name(), &each).second)
      refuse("Two columns are named {}.", in_quotes(each.name()));
    if (each.size() != rows()) refuse("The column {} differs in length from the others.", in_quotes(each.name()));
  }
}

Names Table::names() const {
  Names all;
  for (const Column& each : columns()) all.push_back(each.name());
  return all;
}

const Column* Table::find(std::string_view name) const {
  if (!content_) return nullptr;
  const auto found = content_->by_name.find(name);
  return found == content_->by_name.end() ? nullptr : found->second;
}

const Column& Table::column(std::string_view name, std::string setting) const {
  if (const Column* found = find(name)) return *found;
  refuse_setting(std::move(setting), "There is no column named {}. The columns are {}.", in_quotes(name),
                 quoted_list(names(), 30));
}

Table Table::with(Column column) const {
  std::vector<Column> all = columns();
  if (const auto namesake = std::ranges::find(all, column.name(), &Column::name); namesake != all.end()) {
    *namesake = std::move(column);
  } else {
    all.push_back(std::move(column));
  }
  return Table(std::move(all));
}

Table Table::take(std::span<const Row> rows) const {
  std::vector<Column> taken = columns();
  parallel_for(taken.size(), [&](std::size_t i) { taken[i] = columns()[i].take(rows); });
  return Table(std::move(taken));
}

}  // namespace assay
