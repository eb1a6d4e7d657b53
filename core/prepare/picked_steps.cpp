#include "core/prepare/picked_steps.h"

#include <algorithm>
#include <cmath>

#include "core/prepare/expression.h"
#include "core/prepare/expressions/term.h"
#include "core/prepare/steps/row_keys.h"
#include "core/prepare/steps/steps.h"

namespace assay {
namespace {

/// The narrowest test on one column that all the picked rows pass.
struct Hull {
  const Column* column = nullptr;
  std::vector<bool> has_level;
  double low = blank;
  double high = blank;
  bool has_blank = false;

  bool holds(Row row) const {
    if (column->is_blank_at(row)) return has_blank;
    if (column->is_category()) return has_level[static_cast<std::size_t>(column->codes()[row])];
    return column->numbers()[row] >= low && column->numbers()[row] <= high;
  }

  Names levels(bool held) const {
    Names names;
    for (std::size_t level = 0; level < has_level.size(); ++level) {
      if (has_level[level] == held) names.push_back(column->levels()[level]);
    }
    return names;
  }
};

Hull hull_of(const Column& column, std::span<const Row> rows) {
  Hull hull{.column = &column, .has_level = std::vector<bool>(column.levels().size())};
  for (const Row row : rows) {
    if (column.is_blank_at(row)) {
      hull.has_blank = true;
    } else if (column.is_category()) {
      hull.has_level[static_cast<std::size_t>(column.codes()[row])] = true;
    } else {
      hull.low = std::fmin(hull.low, column.numbers()[row]);
      hull.high = std::fmax(hull.high, column.numbers()[row]);
    }
  }
  return hull;
}

/// A few rows fill some range of any measurement by chance, and a long list of values is a list of rows.
bool describes_a_kind(const Hull& hull, std::size_t rows) {
  constexpr std::size_t fewest_in_range = 5;
  constexpr std::ptrdiff_t most_values = 50;
  if (!hull.column->is_category()) return is_blank(hull.low) || (!hull.has_blank && rows >= fewest_in_range);
  return 2 * hull.has_level.size() <= hull.column->size() + 1 &&
         std::ranges::count(hull.has_level, true) <= most_values;
}

/// An end of the range, as round as it can be without taking in another value. `side` is -1 for the lower end.
std::string bound_text(const Hull& hull, double side) {
  const Column& column = *hull.column;
  const double end = side < 0 ? hull.low : hull.high;
  const auto place = std::ranges::find(column.numbers(), end) - column.numbers().begin();
  if (column.type() == ColumnType::DateTime) return moment_text(moment_at(column, static_cast<std::size_t>(place)));
  double room = end == std::round(end) ? 0 : (hull.high - hull.low) / 20;
  for (const double number : column.numbers()) {
    if (side * (number - end) > 0) room = std::min(room, side * (number - end));
  }
  for (int decimals = 0; decimals < 12; ++decimals) {
    const double scale = std::pow(10.0, decimals);
    const double round = side * std::ceil(side * end * scale) / scale;
    if (side * (round - end) >= 0 && side * (round - end) < room) return fmt::format("{}", round + 0.0);
  }
  return fmt::format("{}", end);
}

Step filter_for(const Hull& hull, Pick pick) {
  const bool keeps = pick == Pick::Keep;
  Values settings = {{"column", hull.column->name()}};
  if (is_blank(hull.low) && !contains(hull.has_level, true)) {
    settings["comparison"] = keeps ? "blank" : "not-blank";
  } else if (hull.column->is_category()) {
    // Only "is none of" lets blanks pass.
    settings["comparison"] = keeps == hull.has_blank ? "none-of" : "one-of";
    settings["values"] = hull.levels(!hull.has_blank);
  } else {
    settings["comparison"] = keeps ? "between" : "outside";
    settings["value"] = bound_text(hull, -1);
    settings["upper"] = bound_text(hull, 1);
  }
  return {.kind = "filter", .settings = std::move(settings)};
}

std::string condition_for(const Hull& hull) {
  const std::string name = name_in_expression(hull.column->name());
  if (hull.column->is_category()) {
    Names values = hull.levels(true);
    std::ranges::transform(values, values.begin(), expressions::sql_text);
    return fmt::format("{} IN ({})", name, joined(values, ", "));
  }
  const auto bound = [&](double side) {
    const std::string text = bound_text(hull, side);
    return hull.column->type() == ColumnType::DateTime ? expressions::sql_text(text) : text;
  };
  return fmt::format("{0} >= {1} AND {0} <= {2}", name, bound(-1), bound(1));
}

/// The filter, if it keeps or drops just the picked rows.
std::optional<Step> exact_filter(const std::vector<Hull>& hulls, std::size_t picked, Pick pick) {
  const std::size_t rows = hulls.front().column->size();
  std::size_t held = 0;
  for (Row row = 0; row < rows && held <= picked; ++row)
    held += std::ranges::all_of(hulls, [&](const Hull& hull) { return hull.holds(row); });
  if (held != picked || (hulls.size() > 1 && contains(hulls, true, &Hull::has_blank))) return std::nullopt;

  std::vector<Column> columns;
  Names conditions;
  for (const Hull& hull : hulls) {
    columns.push_back(*hull.column);
    if (hulls.size() > 1) conditions.push_back(condition_for(hull));
  }
  const std::string both = joined(conditions, " AND ");
  Step step = hulls.size() == 1 ? filter_for(hulls.front(), pick)
                                : filter_step(pick == Pick::Keep ? both : fmt::format("NOT coalesce({}, 0)", both));
  // A bound may not survive being written as text: a midnight, say, reads as its whole day.
  try {
    const std::size_t kept = apply_step({.table = Table(std::move(columns)), .step = step}).table.rows();
    if (kept == (pick == Pick::Keep ? picked : rows - picked)) return step;
  } catch (const Refusal&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::optional<Step> readable_filter(const Table& table, std::span<const Row> rows, Pick pick, const Names& plotted) {
  constexpr std::size_t fewest_to_guess_from = 20;
  if (rows.empty() || (plotted.empty() && rows.size() < fewest_to_guess_from)) return std::nullopt;
  std::vector<Hull> hulls;
  for (const Column& column : table.columns()) {
    if (!plotted.empty() && !contains(plotted, column.name())) continue;
    Hull hull = hull_of(column, rows);
    if (!describes_a_kind(hull, rows.size())) continue;
    if (std::optional<Step> step = exact_filter({hull}, rows.size(), pick)) return step;
    if (!plotted.empty()) hulls.push_back(std::move(hull));
  }
  for (std::size_t second = 1; second < hulls.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      if (std::optional<Step> step = exact_filter({hulls[first], hulls[second]}, rows.size(), pick)) return step;
    }
  }
  return std::nullopt;
}

}  // namespace

Step picked_rows_step(const Table& table, std::span<const Row> rows, Pick pick, const Names& plotted) {
  if (std::optional<Step> filter = readable_filter(table, rows, pick, plotted)) return std::move(*filter);
  const steps::RowKeys keys = steps::keys_for(table, rows);
  return {.kind = "pick",
          .settings = {{"action", pick == Pick::Keep ? "keep" : "exclude"},
                       {"id", keys.id},
                       {"rows", keys.rows},
                       {"contents", keys.contents}}};
}

Step correction_step(const Table& table, Row row, const std::string& column, const std::string& typed) {
  const steps::RowKeys keys = steps::keys_for(table, {&row, 1});
  return {.kind = "correct",
          .settings = {{"id", keys.id},
                       {"row", keys.rows.front()},
                       {"contents", keys.contents},
                       {"column", column},
                       {"value", typed},
                       {"was", table.column(column).text(row)},
                       {"checks", true}}};
}

}  // namespace assay
