#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/analysis/action.h"
#include "core/base/wording.h"

/// Descriptions of plots, free of any toolkit. All text is plain, and a blank number is a gap.
namespace assay {

/// A place in the palette from 0 up, or one of the inks below. A channel, model or arm keeps one ink everywhere.
using Ink = int;
inline constexpr Ink neutral_ink = -1;
inline constexpr Ink gain_ink = -2;
inline constexpr Ink loss_ink = -3;

struct Axis {
  std::string title;  ///< with the unit
  NumberStyle style = NumberStyle::Plain;
  std::optional<double> min;
  std::optional<double> max;
  bool logarithmic = false;

  bool operator==(const Axis&) const = default;
};

/// Areas are stacked in their order, and share one `x`.
enum class Mark { Line, DashedLine, Points, LineAndPoints, Columns, Area };

struct Series {
  std::string name;
  Mark mark = Mark::Line;
  Ink ink = 0;
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> low;  ///< empty, or with `high` a band round a line and error bars on anything else
  std::vector<double> high;
  Names x_labels;  ///< empty, or for each x what the pointer's readout calls it, such as a bin's "4 to 5"

  bool operator==(const Series&) const = default;
};

/// A line across the plot. With a `view_key` it can be dragged, which sets that view setting to its x.
struct Marker {
  std::string label;
  double x = 0;
  std::string view_key;

  bool operator==(const Marker&) const = default;
};

/// Curves of up to about 2,000 points, histograms, and scatters of up to a few hundred.
struct XyPlot {
  Axis x;
  Axis y;
  std::vector<Series> series;
  std::vector<Marker> markers;
  Names x_names;  ///< if there are any, x is a name's index

  bool operator==(const XyPlot&) const = default;
};

/// Tukey's box, round a median.
struct Box {
  double low_whisker = 0;
  double low_quartile = 0;
  double high_quartile = 0;
  double high_whisker = 0;

  bool operator==(const Box&) const = default;
};

struct BarSeries {
  std::string name;
  Ink ink = 0;
  std::vector<double> values;
  std::vector<double> low;  ///< empty, or with `high` error bars
  std::vector<double> high;
  std::vector<Ink> inks;   ///< empty, or one for each bar in place of `ink`
  std::vector<Box> boxes;  ///< empty, or one in place of each bar, whose value is then the median

  bool operator==(const BarSeries&) const = default;
};

enum class BarLayout {
  Grouped,
  Stacked,
  Waterfall,  ///< one series; each bar starts where the last ended, the first at `start`
};

struct BarPlot {
  Names categories;  ///< top to bottom, or left to right; a click picks one
  Axis value;
  std::vector<BarSeries> series;
  std::string category_title;
  BarLayout layout = BarLayout::Grouped;
  bool horizontal = true;
  double start = 0;
  std::vector<Marker> markers;  ///< lines across the bars, such as break-even or a waterfall's ends, at the value `x`

  bool operator==(const BarPlot&) const = default;
};

/// Up to about 100,000 dots. With `x_names` or `y_names`, that coordinate is a name's index plus any jitter;
/// the first of `y_names` is at the top.
struct CloudPlot {
  Axis x;
  Axis y;
  std::vector<double> xs;
  std::vector<double> ys;
  Names x_names;
  Names y_names;
  std::vector<double> shades;  ///< empty, or 0 to 1 for each dot, from `shade_ends[0]` to `shade_ends[1]`
  std::array<std::string, 2> shade_ends;
  std::vector<double> shade_values;  ///< empty, or for each dot the number that its shade stands for
  NumberStyle shade_style = NumberStyle::Plain;
  std::vector<Ink> groups;  ///< empty, or for each dot an index into `group_names`
  Names group_names;
  std::string colour_title;
  std::vector<std::uint32_t> rows;  ///< empty, or each dot's row from 0; a click picks its number from 1, as text
  std::vector<Series> lines;

  bool operator==(const CloudPlot&) const = default;
};

struct HeatMap {
  Names row_names;  ///< a click picks one
  Names column_names;
  std::vector<float> values;  ///< row by row; up to 2,000 by 2,000
  Axis value;
  std::string row_title;
  std::string column_title;
  bool diverging = false;  ///< two hues either side of zero

  bool operator==(const HeatMap&) const = default;
};

struct TreeNode {
  int parent = -1;    ///< an earlier node, or -1 for a root
  std::string label;  ///< a click picks it
  std::string detail;
  std::string hover;
  Ink ink = neutral_ink;
  double weight = 0;  ///< 0 to 1, drawn as a small bar
  bool collapsed = false;

  bool operator==(const TreeNode&) const = default;
};

struct LegendEntry {
  std::string name;
  Ink ink = 0;

  bool operator==(const LegendEntry&) const = default;
};

/// A tree of up to a few thousand nodes, which the reader can collapse and search.
struct TreePlot {
  std::vector<TreeNode> nodes;
  std::vector<LegendEntry> legend;

  bool operator==(const TreePlot&) const = default;
};

struct FlowNode {
  std::string name;  ///< a click picks it
  Ink ink = 0;
  int stage = 0;  ///< a Sankey diagram's column; in a graph 0 is at the left, 1 in the ring and 2 at the right

  bool operator==(const FlowNode&) const = default;
};

struct FlowLink {
  std::size_t from = 0;
  std::size_t to = 0;
  double weight = 0;

  bool operator==(const FlowLink&) const = default;
};

enum class FlowLayout { Graph, Sankey };

struct FlowPlot {
  FlowLayout layout = FlowLayout::Graph;
  std::vector<FlowNode> nodes;
  std::vector<FlowLink> links;
  Axis weight;
  Names stage_titles;

  bool operator==(const FlowPlot&) const = default;
};

using Plot = std::variant<XyPlot, BarPlot, CloudPlot, HeatMap, TreePlot, FlowPlot>;

/// Of a row of the page.
enum class FigureWidth { Quarter, Half, Full };

struct Figure {
  std::string id;  ///< unique in its findings and the same from run to run
  std::string title;
  std::string how_to_read;
  Plot plot;
  std::string pick_key;   ///< the view setting that receives, as text, what is clicked
  std::string highlight;  ///< the category, node, series or row to emphasise
  FigureWidth width = FigureWidth::Half;
  bool leads_to_rows = false;      ///< Result::places() knows it; a cloud of all its `rows` needs neither
  bool shows_individuals = false;  ///< a mark or a label stands for one row, so reports leave it out unless pinned
  std::vector<Action> actions;     ///< buttons under the plot

  bool operator==(const Figure&) const = default;
};

/// Where rows of a table count in a figure, so that a mark leads to its rows and rows light up their marks.
struct RowPlaces {
  std::vector<std::uint32_t> rows;

  /// For each of `rows`: its x in an XyPlot, the index of its category in a BarPlot, or of its column in a HeatMap.
  std::vector<double> across;

  /// For each of `rows`, the index of its series, or of its row in a HeatMap. Empty if a row counts in every series.
  std::vector<std::uint32_t> within;

  /// For a cloud that draws only a sample: the y of each of `rows`, whose x is in `across`. A brush then takes them
  /// all.
  std::vector<double> heights;
};

/// What the user has done to a figure. It is saved, and reports show it.
struct FigureLook {
  std::string title;                          ///< in place of the figure's own
  Names toggled;                              ///< series hidden, or tree nodes folded or unfolded
  std::optional<std::array<double, 4>> zoom;  ///< left, top, width and height, as fractions of the whole plot

  bool operator==(const FigureLook&) const = default;
};

using FigureLooks = std::map<std::string, FigureLook>;

}  // namespace assay
