#include "core/prepare/pushdown/scope.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/prepare/groups.h"

namespace assay::pushdown {

const NamedValue& Scope::column(const std::string& name) const {
  const auto found = std::ranges::find(columns, name, &NamedValue::name);
  if (found == columns.end()) throw Untranslatable();
  return *found;
}

std::string Scope::folded(const NamedValue& text) const {
  if (text.value.type != ColumnType::Category || !is_ascii(text)) throw Untranslatable();
  return fmt::format("lower({})", sql.sortable(text.value));
}

Scope scope_within(const Table& rows, server::Sql sql, std::vector<NamedValue> columns) {
  const auto distinct = [rows](const NamedValue& wanted) {
    const Column& column = rows.column(wanted.name);
    Rows firsts = group_rows({&column, 1}, {}).first_row;
    std::erase_if(firsts, [&](Row row) { return column.is_blank_at(row); });
    return firsts.size() > most_distinct_values ? std::nullopt : std::optional(column.take(firsts));
  };
  const auto holds_ascii = [rows](const NamedValue& wanted) {
    return std::ranges::all_of(rows.column(wanted.name).levels(), assay::is_ascii);
  };
  return {sql, std::move(columns), rows, distinct, holds_ascii};
}

std::string is_among(const std::string& value, const Names& items) {
  return items.empty() ? "FALSE" : fmt::format("({} IN ({}))", value, joined(items, ", "));
}

}  // namespace assay::pushdown
