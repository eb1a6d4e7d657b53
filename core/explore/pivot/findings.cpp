#include "core/explore/pivot/findings.h"

#include <fmt/format.h>

#include "core/explore/tabulate/fields.h"
#include "core/explore/tabulate/outputs.h"
#include "core/explore/tabulate/wording.h"

namespace assay::explore {
namespace {

/// All the values follow the order of the first.
Rows line_order(const PivotOutcome& pivot) { return shown_order(pivot.tabs.front().across, pivot.sorting); }

/// Sorting dates or ranges by size is for lines, and would only scramble columns.
Rows column_order(const PivotOutcome& pivot) {
  const Margin& columns = pivot.tabs.front().within;
  return shown_order(columns, columns.labels.is_ordered ? Sorting::OwnOrder : pivot.sorting);
}

/// Four standard errors make a full shade.
double shade_against_expected(const CrossTab& tab, Row line, Row column) {
  const double residual = adjusted_residual(tab, line, column) / std::sqrt(tab.design_effect);
  return std::abs(residual) > 1 ? std::clamp(residual / 4, -1.0, 1.0) : 0;
}

/// What is expected follows from the totals, which a pooled pivot may lack.
bool shades_against_expected(const CrossTab& tab, Shading shading) {
  return shading == Shading::AgainstExpected && tab.association.is_tested() && tab.total.rows[0] > 0;
}

std::vector<float> cell_shades(const CrossTab& tab, Shading shading) {
  std::vector<float> shades(tab.cells.count());
  std::vector<double> present = tab.cells.values;
  std::erase_if(present, is_blank);
  if (shading == Shading::None || present.empty()) return shades;
  const auto [low, high] = std::ranges::minmax(present);
  const bool from_zero = adds_up(tab.aggregate.statistic) || (low < 0 && high > 0);
  const bool against_expected = shades_against_expected(tab, shading);
  for (Row column = 0; column < tab.within.labels.count(); ++column) {
    for (Row line = 0; line < tab.across.labels.count(); ++line) {
      const double value = tab.cells.values[tab.cell(line, column)];
      const double by_size = from_zero ? value / std::max(-low, high) : (value - low) / (high - low);
      const double shade = against_expected ? shade_against_expected(tab, line, column) : by_size;
      if (std::isfinite(shade)) shades[tab.cell(line, column)] = static_cast<float>(shade);
    }
  }
  return shades;
}

/// A listing with the names of the lines, and as yet no figures.
Listing pivot_frame(const PivotOutcome& pivot, const Rows& lines) {
  const ClassLabels& labels = pivot.tabs.front().across.labels;
  Listing listing{.total_rows = labels.is_split() ? 1U : 0U};
  for (const std::string& name : labels.parts.empty() ? Names{labels.title} : labels.part_titles)
    listing.headings.push_back({name});
  for (const Row line : lines) {
    const Names names = labels.parts.empty() ? Names{labels.names[line]} : labels.parts[line];
    listing.rows.emplace_back(names.begin(), names.end());
  }
  if (labels.is_split()) listing.rows.push_back({"Total"});
  for (std::vector<Cell>& row : listing.rows) row.resize(listing.headings.size());
  listing.shades.assign(listing.rows.size(), std::vector<float>(listing.headings.size()));
  return listing;
}

/// `cell_of` gives the figure and the shade of each line.
template <class CellOf>
void add_pivot_column(Listing& listing, Heading heading, const Rows& lines, CellOf cell_of, const Cell& total) {
  listing.headings.push_back(std::move(heading));
  for (std::size_t i = 0; i < listing.rows.size(); ++i) {
    const auto [cell, shade] = i < lines.size() ? cell_of(lines[i]) : std::pair(total, 0.0F);
    listing.rows[i].push_back(cell);
    listing.shades[i].push_back(shade);
  }
}

/// An empty cell is left empty, as in a spreadsheet, so that the others stand out.
Cell pivot_cell(const Summaries& summaries, std::size_t at, bool with_interval) {
  if (summaries.rows[at] == 0) return blank;
  return with_interval ? Cell(summaries.shown(at)) : Cell(summaries.values[at]);
}

/// One value, with a column for each class and one for the totals.
Listing crossed_listing(const PivotOutcome& pivot, const CrossTab& tab) {
  const Rows lines = line_order(pivot);
  const std::vector<float> shades = cell_shades(tab, pivot.shading);
  const bool is_share = tab.aggregate.statistic == Statistic::Share;
  const NumberStyle style = style_of(tab);
  Listing listing = pivot_frame(pivot, lines);
  for (const Row column : column_order(pivot)) {
    const auto cell_of = [&](Row line) {
      return std::pair(pivot_cell(tab.cells, tab.cell(line, column), false), shades[tab.cell(line, column)]);
    };
    const bool is_whole =
        is_share && tab.aggregate.base == ShareBase::EachWithin && tab.within.summaries.rows[column] > 0;
    add_pivot_column(listing, {tab.within.labels.names[column], style}, lines, cell_of,
                     is_whole ? 1.0 : pivot_cell(tab.within.summaries, column, false));
  }
  const auto total_of = [&](Row line) {
    const bool is_whole =
        is_share && tab.aggregate.base == ShareBase::EachAcross && tab.across.summaries.rows[line] > 0;
    return std::pair(is_whole ? 1.0 : pivot_cell(tab.across.summaries, line, false), 0.0F);
  };
  add_pivot_column(listing, {"Total", style}, lines, total_of, tab.total.values[0]);
  listing.total_columns = 1;
  listing.title = aggregate_title(tab.aggregate);
  return listing;
}

/// With no columns, the values stand side by side, and have room for their intervals.
Listing side_by_side_listing(const PivotOutcome& pivot) {
  const Rows lines = line_order(pivot);
  Listing listing = pivot_frame(pivot, lines);
  Names titles;
  for (const CrossTab& tab : pivot.tabs) {
    const std::vector<float> shades = cell_shades(tab, pivot.shading);
    const bool with_intervals = is_estimate(tab.aggregate.statistic);
    const auto cell_of = [&](Row line) { return std::pair(pivot_cell(tab.cells, line, with_intervals), shades[line]); };
    add_pivot_column(listing, {titles.emplace_back(aggregate_title(tab.aggregate)), style_of(tab)}, lines, cell_of,
                     pivot_cell(tab.total, 0, with_intervals));
  }
  listing.title = list_in_words(titles, 3);
  return listing;
}

/// Says what the listing is by, and how many rows stand behind each line where its figures do not.
void finish_listing(Listing& listing, const PivotOutcome& pivot, const CrossTab& tab) {
  const Statistic statistic = tab.aggregate.statistic;
  // A share and its rows would give a withheld total away.
  const bool hides_rows = statistic == Statistic::Share && tab.total.rows[0] == 0;
  if (statistic != Statistic::Count && statistic != Statistic::Sum && !hides_rows) {
    const auto counted_rows = [](double rows) { return Cell(rows > 0 ? rows : blank); };
    const auto rows_of = [&](Row line) { return std::pair(counted_rows(tab.across.summaries.rows[line]), 0.0F); };
    add_pivot_column(listing, {"Rows", NumberStyle::Count}, line_order(pivot), rows_of,
                     counted_rows(tab.total.rows[0]));
    ++listing.total_columns;
  }
  Names by;
  for (const Margin* margin : {&tab.across, &tab.within}) {
    if (margin->labels.is_split()) by.push_back(side_name(margin->labels));
  }
  if (!by.empty()) listing.title += " by " + joined(by, " and ");
  listing.how_to_read = "Each total is worked out from its own rows, so a total of means is the mean of them all.";
  if (shades_against_expected(tab, pivot.shading)) {
    listing.how_to_read += " " + field_named(pivot_schema().fields(), "shading").help;
  }
}

}  // namespace

Findings pivot_findings(const PivotOutcome& pivot) {
  if (pivot.is_empty()) {
    return {.headline = "Click a column, or drag it to Rows.",
            .sections = {{.title = "Table",
                          .paragraphs = {"Rows and Columns group the table. Rows are counted, unless you put a "
                                         "column under Values to add up or average."},
                          .is_waiting = true}}};
  }
  const CrossTab& first = pivot.tabs.front();
  Findings findings = describe(first);
  for (const CrossTab& tab : std::span(pivot.tabs).subspan(1)) add_value_cautions(findings, tab);
  Section table{.title = "Table", .actions = {numbers_action()}};
  if (pivot.columns.empty()) {
    finish_listing(table.listings.emplace_back(side_by_side_listing(pivot)), pivot, first);
  } else {
    for (const CrossTab& tab : pivot.tabs)
      finish_listing(table.listings.emplace_back(crossed_listing(pivot, tab)), pivot, tab);
  }
  Figure map{.id = "cells",
             .title = aggregate_title(first.aggregate),
             .how_to_read = "The stronger the colour, the higher the figure. Click a cell to select its rows.",
             .plot = heat_map_of(first, first.across, line_order(pivot), column_order(pivot)),
             .width = FigureWidth::Full,
             .leads_to_rows = true};
  findings.sections = {std::move(table), {.title = "Heat map", .figures = {std::move(map)}}};
  return findings;
}

RowPlaces pivot_places(const PivotOutcome& pivot, const Table& table) {
  if (table.rows() == 0) return {};
  const Aggregate& first = pivot.tabs.front().aggregate;
  const Crossing crossing = pivot_crossing(table, pivot, first);
  const Rows columns = places_in(column_order(pivot));
  return places_of_rows(table, first, {crossing.within, std::vector<double>(columns.begin(), columns.end())},
                        {crossing.across, places_in(line_order(pivot))});
}

}  // namespace assay::explore
