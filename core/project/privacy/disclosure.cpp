#include "core/project/privacy/disclosure.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/analysis/listing_cells.h"
#include "core/analysis/pools_groups.h"
#include "core/base/text.h"
#include "core/project/privacy/stored_schema.h"

namespace assay {
namespace {

/// A warning about one row still changes the decision, so the reader learns that there was one.
const std::string left_out_remark = "(A remark about a single row or a small group is left out.)";

/// Of a list that is empty or has an entry for each flag.
template <class Item>
void keep_flagged(std::vector<Item>& items, const std::vector<bool>& keeps) {
  std::vector<Item> kept;
  for (std::size_t i = 0; i < std::min(items.size(), keeps.size()); ++i) {
    if (keeps[i]) kept.push_back(std::move(items[i]));
  }
  items = std::move(kept);
}

void keep_bars(BarPlot& plot, const std::vector<bool>& keeps) {
  keep_flagged(plot.categories, keeps);
  for (BarSeries& series : plot.series) {
    for (auto* numbers : {&series.values, &series.low, &series.high}) keep_flagged(*numbers, keeps);
    keep_flagged(series.inks, keeps);
    keep_flagged(series.boxes, keeps);
  }
}

void keep_lines(Listing& listing, const std::vector<bool>& keeps) {
  keep_flagged(listing.rows, keeps);
  keep_flagged(listing.shades, keeps);
  listing.total_rows = std::min(listing.total_rows, listing.rows.size());
}

/// Takes out the marks that are named after a private value. False if too little is left.
struct NamedMarkRemover {
  const PrivateValues& values;

  std::vector<bool> public_among(const Names& names) const {
    std::vector<bool> flags;
    for (const std::string& name : names) flags.push_back(!values.are_in(name));
    return flags;
  }

  bool operator()(XyPlot& plot) const {
    std::erase_if(plot.series, [this](const Series& series) { return values.are_in(series.name); });
    return !plot.series.empty();
  }

  bool operator()(BarPlot& plot) const {
    if (plot.layout == BarLayout::Waterfall) return true;
    std::erase_if(plot.series, [this](const BarSeries& series) { return values.are_in(series.name); });
    keep_bars(plot, public_among(plot.categories));
    return !plot.categories.empty() && !plot.series.empty();
  }

  bool operator()(HeatMap& map) const {
    const std::vector<bool> rows = public_among(map.row_names);
    const std::vector<bool> columns = public_among(map.column_names);
    std::vector<bool> cells;
    for (const bool row : rows) {
      for (const bool column : columns) cells.push_back(row && column);
    }
    keep_flagged(map.row_names, rows);
    keep_flagged(map.column_names, columns);
    keep_flagged(map.values, cells);
    return !map.values.empty();
  }

  bool operator()(FlowPlot& plot) const {
    std::vector<bool> keeps;
    for (const FlowNode& node : plot.nodes) keeps.push_back(!values.are_in(node.name));
    std::erase_if(plot.links, [&](const FlowLink& link) { return !keeps[link.from] || !keeps[link.to]; });
    for (FlowLink& link : plot.links) {
      for (std::size_t* end : {&link.from, &link.to}) {
        *end = static_cast<std::size_t>(
            std::count(keeps.begin(), keeps.begin() + static_cast<std::ptrdiff_t>(*end), true));
      }
    }
    keep_flagged(plot.nodes, keeps);
    return !plot.links.empty();
  }

  bool operator()(TreePlot& /*plot*/) const { return true; }
  bool operator()(CloudPlot& /*plot*/) const { return false; }
};

/// The trend through a cloud is about many rows, and stays.
void keep_only_trend(Figure& figure) {
  const auto* cloud = std::get_if<CloudPlot>(&figure.plot);
  const auto is_curve = [](const Series& line) { return line.x.size() > 2; };
  if (!cloud || !cloud->x_names.empty() || !cloud->y_names.empty() || std::ranges::none_of(cloud->lines, is_curve))
    return;
  XyPlot trend{.x = cloud->x, .y = cloud->y, .series = cloud->lines};
  for (Axis* axis : {&trend.x, &trend.y}) axis->min = axis->max = std::nullopt;
  figure.plot = std::move(trend);
  figure.how_to_read = "The trend only. Its dots are single rows, and are left out.";
  figure.shows_individuals = false;
}

/// False if it cannot be shown.
bool make_public(Figure& figure, const PrivateValues& values) {
  keep_only_trend(figure);
  if (figure.shows_individuals || !std::visit(NamedMarkRemover{values}, figure.plot)) return false;
  figure.how_to_read = values.removed_from(figure.how_to_read);
  figure.actions.clear();
  if (values.are_in(figure.highlight)) figure.highlight.clear();
  return !values.are_anywhere_in(stored::encode(figure));
}

bool make_public(Listing& listing, const PrivateValues& values) {
  if (listing.shows_individuals) return false;
  const auto is_private = [&](const Cell& cell) {
    const auto* text = std::get_if<std::string>(&cell);
    return text && values.are_in(*text);
  };
  std::vector<bool> keeps;
  for (const std::vector<Cell>& row : listing.rows) keeps.push_back(std::ranges::none_of(row, is_private));
  keep_lines(listing, keeps);
  listing.how_to_read = values.removed_from(listing.how_to_read);
  if (values.are_in(listing.highlight)) listing.highlight.clear();
  return (keeps.empty() || listing.rows.size() > listing.total_rows) &&
         !values.are_anywhere_in(stored::encode(listing));
}

template <class Item>
std::size_t keep_public(std::vector<Item>& items, const PrivateValues& values) {
  std::vector<bool> keeps;
  std::size_t touched = 0;
  for (Item& item : items) {
    const bool names_one = values.are_anywhere_in(stored::encode(item));
    keeps.push_back(make_public(item, values));
    if (names_one || !keeps.back()) ++touched;
  }
  keep_flagged(items, keeps);
  return touched;
}

/// Each goes whole, for its other sentences may be about the same row.
void remove_private(Names& texts, const PrivateValues& values) {
  std::erase_if(texts, [&](const std::string& text) { return values.are_in(text); });
}

void remove_private(std::vector<KeyFigure>& figures, const PrivateValues& values) {
  std::erase_if(figures, [&](const KeyFigure& figure) { return values.are_in(figure.label); });
  for (KeyFigure& figure : figures) figure.help = values.removed_from(figure.help);
}

/// Returns how many plots and tables went.
std::size_t remove_private(Section& section, const PrivateValues& values) {
  const auto is_of_one_row = [](const Figure& figure) {
    return figure.shows_individuals && !std::holds_alternative<CloudPlot>(figure.plot);
  };
  if (std::ranges::any_of(section.figures, is_of_one_row) ||
      std::ranges::any_of(section.listings, &Listing::shows_individuals)) {
    section.paragraphs.clear();
    section.key_figures.clear();
    section.controls.clear();
  }
  remove_private(section.paragraphs, values);
  remove_private(section.key_figures, values);
  std::erase_if(section.controls, [&](const Field& field) {
    return values.are_in(field.label + " " + describe_value(field, field.initial));
  });
  section.actions.clear();
  return keep_public(section.figures, values) + keep_public(section.listings, values);
}

/// Blanks the marks of too few rows, which it knows by their counts or by where the rows are.
struct SmallMarkRemover {
  RowPlaces places;
  double least_rows = 0;

  bool is_small(double rows) const { return rows > 0 && rows < least_rows; }

  /// By `across`, in this series or row.
  std::map<double, double> rows_within(std::size_t index) const {
    std::map<double, double> counts;
    for (std::size_t i = 0; i < places.across.size(); ++i) {
      if (!is_blank(places.across[i]) && (places.within.empty() || places.within[i] == index))
        ++counts[places.across[i]];
    }
    return counts;
  }

  static void blank_at(std::size_t index, std::initializer_list<std::vector<double>*> lists) {
    for (std::vector<double>* list : lists) {
      if (index < list->size()) (*list)[index] = blank;
    }
  }

  void operator()(XyPlot& plot) const {
    for (std::size_t index = 0; Series & series : plot.series) {
      const std::map<double, double> placed = rows_within(index++);
      if (series.mark == Mark::Line || series.mark == Mark::DashedLine || !std::ranges::is_sorted(series.x)) continue;
      std::vector<double> rows(series.x.size());
      for (const auto& [x, count] : placed) {
        auto nearest = static_cast<std::size_t>(std::ranges::lower_bound(series.x, x) - series.x.begin());
        if (nearest > 0 && (nearest == rows.size() || x - series.x[nearest - 1] < series.x[nearest] - x)) --nearest;
        if (nearest < rows.size()) rows[nearest] += count;
      }
      const bool counts = series.mark == Mark::Columns && plot.y.style == NumberStyle::Count;
      for (std::size_t i = 0; i < std::min(rows.size(), series.y.size()); ++i) {
        if (is_small(rows[i]) || (counts && is_small(series.y[i]))) blank_at(i, {&series.y, &series.low, &series.high});
      }
    }
  }

  void operator()(BarPlot& plot) const {
    if (plot.layout == BarLayout::Waterfall) return;
    std::vector<bool> keeps(plot.categories.size());
    for (std::size_t index = 0; BarSeries & series : plot.series) {
      std::map<double, double> rows = rows_within(index++);
      for (std::size_t i = 0; i < std::min(keeps.size(), series.values.size()); ++i) {
        if (is_small(rows[static_cast<double>(i)]) ||
            (plot.value.style == NumberStyle::Count && is_small(series.values[i]))) {
          blank_at(i, {&series.values, &series.low, &series.high});
          if (i < series.boxes.size()) series.boxes[i] = {blank, blank, blank, blank};
        } else {
          keeps[i] = true;
        }
      }
    }
    keep_bars(plot, keeps);
  }

  void operator()(HeatMap& map) const {
    const std::size_t width = map.column_names.size();
    for (std::size_t row = 0; row < map.row_names.size(); ++row) {
      std::map<double, double> rows = rows_within(row);
      for (std::size_t column = 0; column < width; ++column) {
        float& value = map.values[row * width + column];
        const bool is_few = !rows.empty() && is_small(rows[static_cast<double>(column)]);
        if (is_few || (map.value.style == NumberStyle::Count && is_small(value))) value = static_cast<float>(blank);
      }
    }
  }

  void operator()(FlowPlot& plot) const {
    if (plot.weight.style != NumberStyle::Count) return;
    std::erase_if(plot.links, [this](const FlowLink& link) { return link.weight < least_rows; });
  }

  void operator()(TreePlot& /*plot*/) const {}
  void operator()(CloudPlot& /*plot*/) const {}
};

/// A curve such as the ROC curve may have a step for each row.
void thin_curves(XyPlot& plot, std::size_t table_rows, std::size_t least_rows) {
  constexpr std::size_t fewest_points = 30;
  constexpr std::size_t most_on_a_grid = 120;
  if (plot.x.style == NumberStyle::Date) return;
  for (Series& series : plot.series) {
    const std::size_t points = series.x.size();
    if (series.mark != Mark::Line || points <= std::clamp(table_rows / least_rows, fewest_points, most_on_a_grid))
      continue;
    std::vector<bool> keeps(points);
    for (std::size_t i = 0; i + least_rows < points; i += least_rows) keeps[i] = true;
    keeps.back() = true;
    for (auto* numbers : {&series.x, &series.y, &series.low, &series.high}) keep_flagged(*numbers, keeps);
    keep_flagged(series.x_labels, keeps);
  }
}

void pool_small_lines(Listing& listing, std::size_t least_rows) {
  const std::size_t size_column = *listing.size_column;
  std::vector<bool> keeps(listing.rows.size(), true);
  double pooled_rows = 0;
  for (std::size_t row = 0; row + listing.total_rows < keeps.size(); ++row) {
    const double size = estimate_in(cell_at(listing, row, size_column)).value;
    keeps[row] = !(size > 0 && size < static_cast<double>(least_rows));
    if (!keeps[row]) pooled_rows += size;
  }
  keep_lines(listing, keeps);
  if (pooled_rows < static_cast<double>(least_rows) || size_column == 0) return;
  std::vector<Cell> pool(listing.headings.size());
  pool.front() = fmt::format("Groups under {}, together", least_rows);
  pool[size_column] = pooled_rows;
  const auto place = static_cast<std::ptrdiff_t>(listing.rows.size() - listing.total_rows);
  listing.rows.insert(listing.rows.begin() + place, std::move(pool));
  if (!listing.shades.empty()) listing.shades.emplace(listing.shades.begin() + place, listing.headings.size());
}

/// Each cell of a cross-table is a group, whose size only a count gives.
void blank_small_cells(Listing& listing, std::size_t least_rows) {
  listing.shades.clear();
  for (std::vector<Cell>& row : listing.rows) {
    for (std::size_t column = 0; column < std::min(row.size(), listing.headings.size() - listing.total_columns);
         ++column) {
      const double number = estimate_in(row[column]).value;
      const bool is_large = listing.headings[column].style == NumberStyle::Count &&
                            (number == 0 || number >= static_cast<double>(least_rows));
      if (!is_blank(number) && !is_large) row[column] = blank;
    }
  }
}

}  // namespace

std::string left_out_in_words(std::size_t left_out) {
  return fmt::format("Left out, in whole or in part, for showing single rows: {}.",
                     counted(left_out, "plot or table", "plots or tables"));
}

bool is_about_single_rows(const Step& step) { return is_one_of(step.kind, {"pick", "correct"}); }

bool shows_single_rows(const Figure& figure) {
  return figure.shows_individuals || std::holds_alternative<CloudPlot>(figure.plot);
}

Disclosed without_individuals(Findings findings, const PrivateValues& values) {
  std::size_t left_out = 0;
  if (values.are_in(findings.headline)) {
    findings.headline = std::string(trimmed(values.removed_from(findings.headline) + " " + left_out_remark));
  }
  for (Names* texts : {&findings.summary, &findings.caveats}) {
    std::ranges::replace_if(*texts, [&](const std::string& text) { return values.are_in(text); }, left_out_remark);
    texts->erase(std::unique(texts->begin(), texts->end()), texts->end());
  }
  for (Premise& premise : findings.study) premise = {values.are_in(premise.text) ? left_out_remark : premise.text};
  remove_private(findings.notes, values);
  remove_private(findings.method, values);
  remove_private(findings.key_figures, values);
  remove_private(findings.lead_figures, values);
  findings.actions.clear();
  for (Section& section : findings.sections) left_out += remove_private(section, values);
  std::erase_if(findings.sections, [&](const Section& section) {
    return values.are_in(section.title) || (section.paragraphs.empty() && section.key_figures.empty() &&
                                            section.figures.empty() && section.listings.empty());
  });
  return {std::move(findings), left_out};
}

Findings pooled_findings_of(const Run& run, const Values& view, std::size_t least_rows) {
  const Table& table = run.data.table;
  if (const auto* pools = dynamic_cast<const PoolsGroups*>(run.result.get())) {
    return pools->pooled_findings(table, view, least_rows);
  }
  Findings findings = run.result->findings(table, view);
  for (Section& section : findings.sections) {
    for (Figure& figure : section.figures) {
      if (shows_single_rows(figure)) continue;
      const SmallMarkRemover remover{figure.leads_to_rows ? run.result->places(figure.id, table, view) : RowPlaces(),
                                     static_cast<double>(least_rows)};
      std::visit(remover, figure.plot);
      if (auto* plot = std::get_if<XyPlot>(&figure.plot)) thin_curves(*plot, table.rows(), least_rows);
    }
    for (Listing& listing : section.listings) {
      if (listing.shows_individuals) continue;
      if (listing.size_column) pool_small_lines(listing, least_rows);
      if (listing.total_columns > 0) blank_small_cells(listing, least_rows);
    }
  }
  return findings;
}

std::vector<Column> all_columns_of(const Dataset& data) {
  std::vector<Column> columns = data.source.table.columns();
  for (const Column& column : data.table.columns()) {
    const Column* before = data.source.table.find(column.name());
    if (!before || *before != column) columns.push_back(column);
  }
  return columns;
}

}  // namespace assay
