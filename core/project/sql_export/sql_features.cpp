#include "core/project/sql_export/sql_features.h"

#include <set>

#include "core/base/text.h"
#include "core/prepare/expression.h"
#include "core/prepare/pushdown/sql_expression.h"

namespace assay::sql_export {
namespace {

void add_feature(SqlFeatures& features, std::span<const double> numbers, std::string sql) {
  features.columns.push_back(
      Column::of_numbers(fmt::format("f{}", features.sql.size()), {numbers.begin(), numbers.end()}));
  features.sql.push_back(std::move(sql));
}

void add_category(SqlFeatures& features, const server::Sql& sql, const std::string& cell, const Column& column,
                  std::span<const double> scores, const Rows& rows) {
  constexpr std::size_t most_levels = 200;
  struct Level {
    std::size_t code = 0;
    double rows = 0;
    double sum = 0;
  };
  const Names& names = column.levels();
  std::vector<Level> levels(names.size());
  Level other{.code = names.size()};  // an unseen value stands where the average row does
  for (const Row row : rows) {
    if (column.is_blank_at(row)) continue;
    const auto code = static_cast<std::size_t>(column.codes()[row]);
    levels[code] = {code, levels[code].rows + 1, levels[code].sum + scores[row]};
    other = {other.code, other.rows + 1, other.sum + scores[row]};
  }
  std::erase_if(levels, [](const Level& level) { return level.rows == 0; });
  if (levels.empty()) return;
  std::ranges::stable_sort(levels, std::greater(), &Level::rows);
  levels.resize(std::min(levels.size(), most_levels));
  levels.push_back(other);
  std::ranges::stable_sort(levels, {}, [](const Level& level) { return level.sum / level.rows; });

  std::set<std::string> folded;
  for (const std::string& name : names) folded.insert(case_folded(name));
  const std::string_view fold = folded.size() == names.size() ? "lower" : "";  // as reading a file does
  const auto rank_of_other = std::ranges::find(levels, other.code, &Level::code) - levels.begin();
  std::vector<double> rank_of(names.size() + 1, static_cast<double>(rank_of_other));
  std::string ranks = fmt::format("CASE coalesce({}({}), '') WHEN '' THEN NULL", fold, cell);
  for (std::size_t rank = 0; rank < levels.size(); ++rank) {
    rank_of[levels[rank].code] = static_cast<double>(rank);
    if (levels[rank].code != other.code)
      ranks += fmt::format(" WHEN {}({}) THEN {}", fold, sql.text(names[levels[rank].code]), rank);
  }
  std::vector<double> numbers;
  for (const Code code : column.codes())
    numbers.push_back(code == blank_code ? blank : rank_of[static_cast<std::size_t>(code)]);
  add_feature(features, numbers, fmt::format("{} ELSE {} END", ranks, rank_of_other));
}

}  // namespace

void add_features(SqlFeatures& features, const server::Sql& sql, const NamedValue& value, const Column& column,
                  std::span<const double> scores, const Rows& rows) {
  if (column.is_category()) return add_category(features, sql, value.value.sql, column, scores, rows);
  add_feature(features, column.numbers(), sql.plain(value.value));
  // A database does not keep each time's own clock.
  if (column.type() != ColumnType::DateTime || !column.offsets().empty()) return;
  const Table dates({column.renamed("x")});
  for (const char* part : {"month(x)", "day(x)", "weekday(x)", "hour(x)"}) {
    add_feature(features, evaluate_expression(dates, part).column.numbers(),
                pushdown::sql_value(pushdown::scope_within(dates, sql, {{"x", value.value}}), part).sql);
  }
}

}  // namespace assay::sql_export
