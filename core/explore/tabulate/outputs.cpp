#include "core/explore/tabulate/outputs.h"

#include "core/analysis/summary.h"
#include "core/explore/tabulate/wording.h"

namespace assay::explore {
namespace {

/// Calls `take` with each side that is split, and the class of that side in `cell`.
template <class Take>
void for_each_side(const CrossTab& tab, std::size_t cell, Take take) {
  for (const ClassLabels* side : {&tab.across.labels, &tab.within.labels, &tab.panels}) {
    if (side->is_split()) take(*side, cell % side->count());
    cell /= side->count();
  }
}

/// With a row for each class. A period is the date that it starts on.
std::vector<Column> class_columns(const ClassLabels& side) {
  if (!side.is_split()) return {};
  if (!side.period.empty()) {
    std::vector<double> starts = side.positions;
    starts.resize(side.count(), blank);
    return {Column::of_times(side.title, std::move(starts))};
  }
  if (side.parts.empty()) return {Column::of_texts(side.title, side.names)};
  std::vector<Column> columns;
  for (std::size_t part = 0; part < side.part_titles.size(); ++part) {
    Names names;
    for (const Names& own : side.parts) names.push_back(own[part]);
    columns.push_back(Column::of_texts(side.part_titles[part], names));
  }
  return columns;
}

Json comparison_json(const Comparison& comparison) {
  if (!comparison.is_tested()) return {};
  return {{"p_value", comparison.p_value}, {"strength", number_or_null(comparison.strength)}};
}

}  // namespace

HeatMap heat_map_of(const CrossTab& tab, const Margin& lines, const Rows& down, const Rows& sideways,
                    std::size_t panel) {
  const bool lines_are_across = &lines == &tab.across;
  const ClassLabels& columns = (lines_are_across ? tab.within : tab.across).labels;
  HeatMap map{.value = {.title = aggregate_title(tab.aggregate), .style = style_of(tab)},
              .row_title = lines.labels.title,
              .column_title = columns.title};
  for (const Row column : sideways) map.column_names.push_back(columns.names[column]);
  for (const Row line : down) {
    map.row_names.push_back(lines.labels.names[line]);
    for (const Row column : sideways) {
      const std::size_t cell = lines_are_across ? tab.cell(line, column, panel) : tab.cell(column, line, panel);
      map.values.push_back(static_cast<float>(tab.cells.rows[cell] > 0 ? tab.cells.values[cell] : blank));
    }
  }
  return map;
}

RowPlaces places_of_rows(const Table& table, const Aggregate& aggregate, const DrawnClasses<double>& across,
                         const DrawnClasses<Row>& within, const Classes& panels, std::size_t panel) {
  const Column* values = aggregate.column.empty() ? nullptr : &table.column(aggregate.column);
  RowPlaces found;
  found.rows.reserve(table.rows());
  for (Row row = 0; row < table.rows(); ++row) {
    const bool is_drawn =
        across.classes.at(row) < across.places.size() && within.classes.at(row) < within.places.size();
    if (is_drawn && panels.at(row) == panel && !(values && values->is_blank_at(row))) found.rows.push_back(row);
  }
  const auto look_up = [&]<class Place>(const DrawnClasses<Place>& side) {
    return for_every_row<Place>(found.rows.size(),
                                [&](std::size_t i) { return side.places[side.classes.at(found.rows[i])]; });
  };
  found.across = look_up(across);
  if (within.places.size() > 1) found.within = look_up(within);
  return found;
}

Table cells_table(std::span<const CrossTab> tabs) {
  const CrossTab& first = tabs.front();
  std::vector<Column> columns;
  const auto add = [&](const Column& column) {
    std::string name = column.name();
    while (contains(columns, name, &Column::name)) name += " again";
    columns.push_back(column.renamed(name));
  };
  std::size_t stride = 1;
  for (const ClassLabels* side : {&first.across.labels, &first.within.labels, &first.panels}) {
    Rows classes = all_rows(first.cells.count());
    for (Row& own : classes) own = static_cast<Row>(own / stride % side->count());
    stride *= side->count();
    for (const Column& column : class_columns(*side)) add(column.take(classes));
  }
  for (const CrossTab& tab : tabs) {
    const std::string title = aggregate_title(tab.aggregate);
    add(tab.aggregate.is_time ? Column::of_times(title, tab.cells.values)
                              : Column::of_numbers(title, tab.cells.values));
    if (!is_estimate(tab.aggregate.statistic) || tab.aggregate.has_boxes) continue;
    add(Column::of_numbers(title + ", 95% low", tab.cells.low));
    add(Column::of_numbers(title + ", 95% high", tab.cells.high));
  }
  if (first.aggregate.statistic != Statistic::Count) add(Column::of_numbers("Rows", first.cells.rows));
  return Table(std::move(columns));
}

Json cross_tab_summary(const CrossTab& tab) {
  Json cells = Json::array();
  for (std::size_t cell = 0; cell < tab.cells.count(); ++cell) {
    Json entry{{"classes", Json::array()}, {"rows", static_cast<std::size_t>(tab.cells.rows[cell])}};
    for_each_side(tab, cell,
                  [&](const ClassLabels& side, std::size_t own) { entry["classes"].push_back(side.names[own]); });
    put_estimate(entry, "value", tab.cells.at(cell));
    cells.push_back(std::move(entry));
  }
  Json sides = Json::array();
  for_each_side(tab, 0, [&](const ClassLabels& side, std::size_t) { sides.push_back(side.title); });
  Json differences = Json::object();
  for (const Margin* margin : {&tab.across, &tab.within}) {
    if (margin->difference.is_tested()) differences[margin->labels.title] = comparison_json(margin->difference);
  }
  Json summary{{"statistic", choice_for(statistic_choices(), tab.aggregate.statistic).key},
               {"of", tab.aggregate.column.empty() ? Json() : Json(tab.aggregate.column)},
               {"by", std::move(sides)},
               {"cells", std::move(cells)},
               {"association", comparison_json(tab.association)},
               {"differences", std::move(differences)}};
  put_estimate(summary, "total", tab.total.at(0));
  return summary;
}

}  // namespace assay::explore
