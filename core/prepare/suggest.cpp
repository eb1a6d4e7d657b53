#include "core/prepare/suggest.h"

#include <set>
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

/// Named after whoever buys, with values that come back within the first rows; failing that, any id that does.
std::string likeliest_customer(const Table& table) {
  constexpr std::size_t most_rows = 20'000;
  std::string best;
  int record = 0;
  for (const Column& column : table.columns()) {
    const Names words = words_of(column.name());
    const auto is_person = [](const std::string& word) {
      return is_one_of(word,
                       {"customer", "client", "user", "member", "account", "buyer", "donor", "patient", "shopper"});
    };
    const int likeness = 2 * std::ranges::any_of(words, is_person) + contains(words, "id");
    if (likeness <= record || column.type() == ColumnType::DateTime) continue;
    std::set<std::string> seen;
    for (std::size_t row = 0; row < std::min(table.rows(), most_rows) && best != column.name(); ++row) {
      if (!seen.insert(column.text(row)).second) best = column.name();
    }
    if (best == column.name()) record = likeness;
  }
  return best;
}

Names likeliest_amounts(const Names& numbers) {
  const auto is_amount = [](const std::string& name) {
    return std::ranges::any_of(words_of(name), [](const std::string& word) {
      return is_one_of(word, {"total", "amount", "revenue", "sales", "spend", "value"});
    });
  };
  const auto found = std::ranges::find_if(numbers, is_amount);
  return found == numbers.end() ? Names() : Names{*found};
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
  if (kind == "fill" || kind == "rename" || kind == "correct") return {{"column", name}};
  if (is_one_of(kind, {"merge", "split", "order"}) && !categories.empty()) return {{"column", categories[0]}};
  if (kind == "remove" || kind == "many") return {{"columns", Names{name}}};
  if (kind == "bands" && !numbers.empty()) return {{"column", numbers[0]}};
  if (kind == "ratio" && !numbers.empty()) return {{"numerator", numbers[0]}};
  if (kind == "days" && dates.size() == 1) return {{"from", dates[0]}, {"until", "latest"}};
  if (kind == "days" && dates.size() > 1) return {{"from", dates[0]}, {"to", dates[1]}};
  if (kind == "summarise" && !dates.empty()) return {{"order", dates[0]}};
  if (kind == "arithmetic" && !numbers.empty()) return {{"left", numbers[0]}};
  if (kind == "date-parts" && !dates.empty()) return {{"column", dates[0]}};
  if (kind == "sequence") return {{"column", name}, {"order", dates.empty() ? "" : dates[0]}};
  if (kind == "history" && !dates.empty())
    return {{"key", likeliest_customer(table)}, {"date", dates[0]}, {"amounts", likeliest_amounts(numbers)}};
  return {};
}

}  // namespace

Step suggested_step(const std::string& kind, const Table& table, const std::string& column) {
  const Column* chosen = table.find(column);
  if (!chosen && !table.columns().empty()) chosen = &table.columns().front();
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
