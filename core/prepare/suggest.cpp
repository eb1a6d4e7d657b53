#include "core/prepare/suggest.h"

#include "core/base/text.h"

namespace assay {
namespace {

/// With `preferred` first, if it is of that type.
Names columns_of_type(const Table& table, ColumnType type, const std::string& preferred) {
  Names names;
  for (const Column& column : table.columns()) {
    if (column.type() == type) names.insert(column.name() == preferred ? names.begin() : names.end(), column.name());
  }
  return names;
}

Values suggested_settings(const std::string& kind, const Table& table, const Column& column) {
  const std::string& name = column.name();
  const Names numbers = columns_of_type(table, ColumnType::Number, name);
  const Names categories = columns_of_type(table, ColumnType::Category, name);
  const Names dates = columns_of_type(table, ColumnType::DateTime, name);
  if (kind == "filter") return {{"column", name}, {"comparison", column.is_category() ? "one-of" : "at-least"}};
  if (kind == "retype") {
    return {{"column", name}, {"type", column.type() == ColumnType::Number ? "category" : "number"}};
  }
  if (kind == "fill" || kind == "rename") return {{"column", name}};
  if (kind == "merge" && !categories.empty()) return {{"column", categories[0]}};
  if (kind == "remove") return {{"columns", Names{name}}};
  if (kind == "bands" && !numbers.empty()) return {{"column", numbers[0]}};
  if (kind == "ratio" && !numbers.empty()) return {{"numerator", numbers[0]}};
  if (kind == "days" && dates.size() == 1) return {{"from", dates[0]}, {"until", "latest"}};
  if (kind == "days" && dates.size() > 1) return {{"from", dates[0]}, {"to", dates[1]}};
  if (kind == "summarise" && !dates.empty()) return {{"order", dates[0]}};
  return {};
}

}  // namespace

Step suggested_step(const std::string& kind, const Table& table, const std::string& column) {
  const Column* chosen = table.find(column);
  return {.kind = kind, .settings = chosen ? suggested_settings(kind, table, *chosen) : Values()};
}

Values suggested_keys(const Table& left, const Table& right) {
  std::map<std::string, std::string> left_names;
  for (const std::string& name : left.names()) left_names.emplace(case_folded(name), name);
  Values keys;
  for (const Column& column : right.columns()) {
    const auto shared = left_names.find(case_folded(column.name()));
    if (shared == left_names.end()) continue;
    const bool is_like_a_key = shared->first.ends_with("id") || column.levels().size() == column.size();
    if (keys.empty() || is_like_a_key) keys = {{"key", shared->second}, {"other-key", column.name()}};
    if (is_like_a_key) break;
  }
  return keys;
}

}  // namespace assay
