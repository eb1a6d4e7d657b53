#include "core/explore/building.h"

#include "core/explore/chart/chart.h"
#include "core/explore/chart/plan.h"
#include "core/explore/column_use.h"
#include "core/explore/pivot/pivot.h"
#include "core/explore/pivot/settings.h"
#include "core/explore/tabulate/ranges.h"

namespace assay::explore {
namespace {

bool builds_chart(std::string_view kind) { return kind == chart_kind().key; }

std::vector<Field> zone_fields(std::string_view kind) {
  std::vector<Field> zones = (builds_chart(kind) ? chart_kind() : pivot_kind()).settings;
  std::erase_if(zones,
                [](const Field& field) { return field.kind != FieldKind::Column && field.kind != FieldKind::Columns; });
  return zones;
}

/// Prices are added up even if there are few of them, where a few whole numbers are more often labels.
bool is_for_summarising(const Column& column) {
  const ColumnUse use = use_of(column);
  const auto first = column.numbers().first(std::min<std::size_t>(column.numbers().size(), 20'000));
  return use == ColumnUse::Quantity || (use == ColumnUse::FewNumbers && !comes_in_whole(first, 1));
}

std::vector<Move> moves_into_chart(const Table& table, const Values& settings, const Column& column) {
  const auto held = [&](const std::string& zone) { return table.find(value_of<std::string>(settings, zone)); };
  const Names zones{"x", "y", "colour", "panels"};
  const auto free = std::ranges::find(zones, nullptr, held);
  const std::string to = free == zones.end() ? "colour" : *free;
  const bool displaces_y = to == "colour" && !held("colour") && held("y")->is_category() &&
                           !is_for_summarising(*held("x")) && is_for_summarising(column);
  if (displaces_y) return {{held("y")->name(), "y", "colour"}, {column.name(), {}, "y"}};
  return {{column.name(), {}, to}};
}

Move move_into_pivot(const Values& settings, const Column& column) {
  if (is_for_summarising(column)) return {column.name(), {}, "values"};
  const bool crosses = !columns_on(settings, "rows").empty() && columns_on(settings, "columns").empty();
  return {column.name(), {}, crosses ? "columns" : "rows"};
}

}  // namespace

bool has_builder(std::string_view kind) { return builds_chart(kind) || kind == pivot_kind().key; }

BuilderOffer builder_offer(std::string_view kind, const Table& table, const Values& settings) {
  BuilderOffer offer{.zones = zone_fields(kind)};
  if (!builds_chart(kind)) {
    offer.options = pivot_options(table, pivot_schema().read(settings));
    return offer;
  }
  ChartOffer chart = plan_chart(table, chart_schema().read(settings));
  offer.types = chart_type_choices();
  std::erase_if(offer.types, [](const Choice& type) { return enumerator_of<ChartType>(type) == ChartType::Automatic; });
  for (const ChartType type : chart.types) offer.fitting_types.push_back(choice_for(offer.types, type).key);
  if (!chart.plan.is_empty()) offer.type = choice_for(offer.types, chart.plan.type).key;
  offer.options = std::move(chart.options);
  return offer;
}

Names columns_on(const Values& settings, const std::string& zone) {
  const auto one = value_of<std::string>(settings, zone);
  return one.empty() ? value_of<Names>(settings, zone) : Names{one};
}

Values after_move(std::string_view kind, const Table& table, Values settings, const Move& move) {
  const Values before = settings;
  if (builds_chart(kind)) {
    if (!move.from.empty()) settings[move.from] = value_of<std::string>(before, move.to);
    if (!move.to.empty()) settings[move.to] = move.column;
  } else {
    for (const std::string& zone : {move.from, move.to}) {
      if (zone.empty()) continue;
      Names columns = columns_on(settings, zone);
      std::erase(columns, move.column);
      if (zone == move.to) columns.push_back(move.column);
      settings[zone] = columns;
    }
  }
  const auto first_on = [](const Values& values, const std::string& zone) {
    const Names columns = columns_on(values, zone);
    return columns.empty() ? std::string() : columns.front();
  };
  const std::string summarised = builds_chart(kind) ? "y" : "values";
  if (first_on(settings, summarised) != first_on(before, summarised))
    settings["statistic"] = settings["level"] = Value();
  if (!builds_chart(kind)) return settings;
  if (first_on(settings, "x") != first_on(before, "x")) settings["most"] = Value();
  if (!contains(builder_offer(kind, table, settings).fitting_types, value_of<std::string>(settings, type_key))) {
    settings[type_key] = Value();
  }
  return settings;
}

Values after_click(std::string_view kind, const Table& table, Values settings, const Column& column) {
  std::vector<Move> moves;
  for (const Field& zone : zone_fields(kind)) {
    if (contains(columns_on(settings, zone.key), column.name())) moves.push_back({column.name(), zone.key, {}});
  }
  if (moves.empty())
    moves =
        builds_chart(kind) ? moves_into_chart(table, settings, column) : std::vector{move_into_pivot(settings, column)};
  for (const Move& move : moves) settings = after_move(kind, table, std::move(settings), move);
  return settings;
}

}  // namespace assay::explore
