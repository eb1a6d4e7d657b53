#include "ui/charts/numbers.h"

#include <QCoreApplication>
#include <algorithm>
#include <charconv>
#include <functional>
#include <ranges>

#include "ui/charts/axes/zoom.h"
#include "ui/charts/painting/figure_access.h"
#include "ui/charts/painting/plot_text.h"

namespace assay::ui {
namespace {

class Tabulator {
  Q_DECLARE_TR_FUNCTIONS(Tabulator)

 public:
  explicit Tabulator(const FigureLook& look) : look_(look) {}

  Listing operator()(const XyPlot& plot) const {
    Listing listing{.headings = {heading(tr("Series")), heading(plot.x, "x"), heading(plot.y, "y")}};
    for (const Series& series : plot.series) {
      for (std::size_t i = 0; i < series.x.size(); ++i) {
        listing.rows.push_back({series.name,
                                i < series.x_labels.size() ? series.x_labels[i] : named(plot.x_names, series.x[i]),
                                cell(series.y, series.low, series.high, i)});
      }
    }
    if (plot.series.size() == 1) {
      listing.headings.erase(listing.headings.begin());
      for (auto& row : listing.rows) row.erase(row.begin());
    }
    return listing;
  }

  Listing operator()(const BarPlot& plot) const {
    Listing listing{.headings = {heading({plot.category_title}, tr("Name"))}};
    for (const std::string& category : plot.categories) listing.rows.push_back({category});
    for (const BarSeries& series : plot.series) {
      const Axis named{series.name.empty() ? plot.value.title : series.name, plot.value.style};
      add_column(listing, heading(named, tr("Value")),
                 [&](std::size_t i) { return cell(series.values, series.low, series.high, i); });
      if (series.boxes.size() != plot.categories.size()) continue;
      for (const auto& [title, end] : {std::pair(tr("low whisker"), &Box::low_whisker),
                                       {tr("lower quartile"), &Box::low_quartile},
                                       {tr("upper quartile"), &Box::high_quartile},
                                       {tr("high whisker"), &Box::high_whisker}}) {
        add_column(listing, heading(tr("%1, %2").arg(one_line(named.title), title), named.style),
                   [&series, member = end](std::size_t i) { return series.boxes[i].*member; });
      }
    }
    if (plot.layout == BarLayout::Waterfall && !plot.series.empty()) {
      double total = plot.start;
      add_column(listing, heading(tr("Running total"), plot.value.style), [&](std::size_t i) {
        const double change = number_at(plot.series.front().values, i);
        return total += is_blank(change) ? 0 : change;
      });
    }
    return listing;
  }

  Listing operator()(const CloudPlot& plot) const {
    Listing listing;
    listing.rows.resize(plot.xs.size());
    if (!plot.rows.empty()) {
      add_column(listing, heading(tr("Row"), NumberStyle::Count),
                 [&](std::size_t i) { return number_at(plot.rows, i) + 1; });
    }
    add_column(listing, heading(plot.x, plot.x_names.empty() ? "x" : tr("Name")),
               [&](std::size_t i) { return named(plot.x_names, plot.xs[i]); });
    add_column(listing, heading(plot.y, plot.y_names.empty() ? "y" : tr("Name")),
               [&](std::size_t i) { return named(plot.y_names, number_at(plot.ys, i)); });
    if (!plot.groups.empty()) {
      add_column(listing, heading({plot.colour_title}, tr("Group")),
                 [&](std::size_t i) { return named(plot.group_names, number_at(plot.groups, i)); });
    }
    if (!plot.shade_values.empty()) {
      add_column(listing, heading({plot.colour_title, plot.shade_style}, tr("Value")),
                 [&](std::size_t i) { return number_at(plot.shade_values, i); });
    } else if (!plot.shades.empty()) {
      const QString title =
          tr("%1 (0 is %2, 1 is %3)")
              .arg(one_line(plot.colour_title), one_line(plot.shade_ends[0]), one_line(plot.shade_ends[1]));
      add_column(listing, heading(title.trimmed()), [&](std::size_t i) { return number_at(plot.shades, i); });
    }
    return listing;
  }

  Listing operator()(const HeatMap& map) const {
    constexpr std::size_t longest_side = 500;
    const QRectF window = window_of(look_, {1e-4, 1e-4});
    const auto span = [](double from, double to, const Names& names) {
      const auto count = static_cast<double>(names.size());
      const auto first = static_cast<std::size_t>(from * count + 1e-6);
      const auto end = static_cast<std::size_t>(std::ceil(to * count - 1e-6));
      return std::views::iota(first, std::max(first, std::min({end, names.size(), first + longest_side})));
    };
    const auto rows = span(window.top(), window.bottom(), map.row_names);
    const auto columns = span(window.left(), window.right(), map.column_names);
    Listing listing{.headings = {heading({map.row_title}, tr("Name"))}};
    for (const std::size_t row : rows) listing.rows.push_back({map.row_names[row]});
    for (const std::size_t column : columns) {
      add_column(listing, {map.column_names[column], map.value.style}, [&](std::size_t i) {
        return inflated(number_at(map.values, (rows.front() + i) * map.column_names.size() + column));
      });
    }
    if (listing.rows.size() < map.row_names.size() || listing.headings.size() <= map.column_names.size()) {
      listing.title = tr(" (%1 of %2 rows and %3 of %4 columns; zoom the plot to choose which)")
                          .arg(listing.rows.size())
                          .arg(map.row_names.size())
                          .arg(listing.headings.size() - 1)
                          .arg(map.column_names.size())
                          .toStdString();
    }
    return listing;
  }

  Listing operator()(const TreePlot& plot) const {
    Listing listing{.headings = {heading(tr("Node")), heading(tr("Under")), heading(tr("Detail")), heading(tr("Kind")),
                                 heading(tr("Weight"))}};
    for (const TreeNode& node : plot.nodes) {
      const auto parent = static_cast<std::size_t>(node.parent);
      const auto kind = std::ranges::find(plot.legend, node.ink, &LegendEntry::ink);
      listing.rows.push_back({node.label, parent < plot.nodes.size() ? plot.nodes[parent].label : "", node.detail,
                              kind == plot.legend.end() ? "" : kind->name, node.weight});
    }
    return listing;
  }

  Listing operator()(const FlowPlot& plot) const {
    Listing listing{.headings = {heading(tr("From")), heading(tr("To")), heading(plot.weight, tr("Weight"))}};
    const auto name_of = [&](const FlowNode& node) {
      const auto stage = static_cast<std::size_t>(node.stage);
      const bool staged = plot.layout == FlowLayout::Sankey && stage < plot.stage_titles.size();
      return staged ? node.name + " (" + plot.stage_titles[stage] + ")" : node.name;
    };
    for (const FlowLink& link : plot.links) {
      if (std::max(link.from, link.to) >= plot.nodes.size()) continue;
      listing.rows.push_back({name_of(plot.nodes[link.from]), name_of(plot.nodes[link.to]), link.weight});
    }
    return listing;
  }

 private:
  static Heading heading(const QString& title, NumberStyle style = NumberStyle::Plain) {
    return {title.toStdString(), style};
  }

  static Heading heading(const Axis& axis, const QString& otherwise) {
    return {axis.title.empty() ? otherwise.toStdString() : axis.title, axis.style};
  }

  static void add_column(Listing& listing, Heading title, const std::function<Cell(std::size_t)>& cell_of) {
    listing.headings.push_back(std::move(title));
    for (std::size_t i = 0; i < listing.rows.size(); ++i) listing.rows[i].push_back(cell_of(i));
  }

  static Cell cell(const std::vector<double>& values, const std::vector<double>& low, const std::vector<double>& high,
                   std::size_t i) {
    if (low.empty()) return number_at(values, i);
    return Estimate{number_at(values, i), number_at(low, i), number_at(high, i)};
  }

  static Cell named(const Names& names, double place) {
    if (names.empty()) return place;
    const double index = std::round(place);
    return index >= 0 && index < static_cast<double>(names.size()) ? names[static_cast<std::size_t>(index)] : "";
  }

  /// A float's 0.1 as the double 0.1, not 0.10000000149.
  static double inflated(double single) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), static_cast<float>(single)).ptr;
    std::from_chars(digits.data(), end, single);
    return single;
  }

  const FigureLook& look_;
};

}  // namespace

Listing numbers_of(const Figure& figure, const FigureLook& look) {
  Listing listing = std::visit(Tabulator(look), figure.plot);
  listing.title.insert(0, title_of(figure, look));
  return listing;
}

}  // namespace assay::ui
