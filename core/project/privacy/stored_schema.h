#pragma once

#include "core/base/stored_schema.h"
#include "core/project/privacy/frozen_result.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay {

constexpr auto stored_schema(stored::Type<NumberStyle>) {
  return stored::enumeration<NumberStyle>("findings.number_style", {{"plain", NumberStyle::Plain},
                                                                    {"count", NumberStyle::Count},
                                                                    {"percent", NumberStyle::Percent},
                                                                    {"points", NumberStyle::Points},
                                                                    {"signed", NumberStyle::Signed},
                                                                    {"money", NumberStyle::Money},
                                                                    {"date", NumberStyle::Date}});
}

constexpr auto stored_schema(stored::Type<ActionKind>) {
  return stored::enumeration<ActionKind>("findings.action_kind", {{"set_view", ActionKind::SetView},
                                                                  {"rerun", ActionKind::Rerun},
                                                                  {"start", ActionKind::Start},
                                                                  {"add_step", ActionKind::AddStep},
                                                                  {"export", ActionKind::Export}});
}

constexpr auto stored_schema(stored::Type<Mark>) {
  return stored::enumeration<Mark>("findings.mark", {{"line", Mark::Line},
                                                     {"dashed_line", Mark::DashedLine},
                                                     {"points", Mark::Points},
                                                     {"line_and_points", Mark::LineAndPoints},
                                                     {"columns", Mark::Columns},
                                                     {"area", Mark::Area}});
}

constexpr auto stored_schema(stored::Type<BarLayout>) {
  return stored::enumeration<BarLayout>(
      "findings.bar_layout",
      {{"grouped", BarLayout::Grouped}, {"stacked", BarLayout::Stacked}, {"waterfall", BarLayout::Waterfall}});
}

constexpr auto stored_schema(stored::Type<FlowLayout>) {
  return stored::enumeration<FlowLayout>("findings.flow_layout",
                                         {{"graph", FlowLayout::Graph}, {"sankey", FlowLayout::Sankey}});
}

constexpr auto stored_schema(stored::Type<FigureWidth>) {
  return stored::enumeration<FigureWidth>(
      "findings.figure_width",
      {{"quarter", FigureWidth::Quarter}, {"half", FigureWidth::Half}, {"full", FigureWidth::Full}});
}

constexpr auto stored_schema(stored::Type<Action>) {
  return stored::Record{
      "findings.action",
      stored::Member{"label", &Action::label},
      stored::Member{"help", &Action::help},
      stored::Member{"kind", &Action::kind},
      stored::Member{"target", &Action::target},
      stored::Member{"changes", &Action::changes},
  };
}

constexpr auto stored_schema(stored::Type<Axis>) {
  return stored::Record{
      "findings.axis",
      stored::Member{"title", &Axis::title},
      stored::Member{"style", &Axis::style},
      stored::Member{"min", &Axis::min},
      stored::Member{"max", &Axis::max},
      stored::Member{"logarithmic", &Axis::logarithmic},
  };
}

constexpr auto stored_schema(stored::Type<Series>) {
  return stored::Record{
      "findings.series",
      stored::Member{"name", &Series::name},
      stored::Member{"mark", &Series::mark},
      stored::Member{"ink", &Series::ink},
      stored::Member{"x", &Series::x},
      stored::Member{"y", &Series::y},
      stored::Member{"low", &Series::low},
      stored::Member{"high", &Series::high},
      stored::Member{"x_labels", &Series::x_labels},
  };
}

constexpr auto stored_schema(stored::Type<Marker>) {
  return stored::Record{
      "findings.marker",
      stored::Member{"label", &Marker::label},
      stored::Member{"x", &Marker::x},
      stored::Member{"view_key", &Marker::view_key},
  };
}

constexpr auto stored_schema(stored::Type<XyPlot>) {
  return stored::Record{
      "findings.xy_plot",
      stored::Member{"x", &XyPlot::x},
      stored::Member{"y", &XyPlot::y},
      stored::Member{"series", &XyPlot::series},
      stored::Member{"markers", &XyPlot::markers},
      stored::Member{"x_names", &XyPlot::x_names},
  };
}

constexpr auto stored_schema(stored::Type<Box>) {
  return stored::Record{
      "findings.box",
      stored::Member{"low_whisker", &Box::low_whisker},
      stored::Member{"low_quartile", &Box::low_quartile},
      stored::Member{"high_quartile", &Box::high_quartile},
      stored::Member{"high_whisker", &Box::high_whisker},
  };
}

constexpr auto stored_schema(stored::Type<BarSeries>) {
  return stored::Record{
      "findings.bar_series",
      stored::Member{"name", &BarSeries::name},
      stored::Member{"ink", &BarSeries::ink},
      stored::Member{"values", &BarSeries::values},
      stored::Member{"low", &BarSeries::low},
      stored::Member{"high", &BarSeries::high},
      stored::Member{"inks", &BarSeries::inks},
      stored::Member{"boxes", &BarSeries::boxes},
  };
}

constexpr auto stored_schema(stored::Type<BarPlot>) {
  return stored::Record{
      "findings.bar_plot",
      stored::Member{"categories", &BarPlot::categories},
      stored::Member{"value", &BarPlot::value},
      stored::Member{"series", &BarPlot::series},
      stored::Member{"category_title", &BarPlot::category_title},
      stored::Member{"layout", &BarPlot::layout},
      stored::Member{"horizontal", &BarPlot::horizontal},
      stored::Member{"start", &BarPlot::start},
      stored::Member{"markers", &BarPlot::markers},
  };
}

constexpr auto stored_schema(stored::Type<CloudPlot>) {
  return stored::Record{
      "findings.cloud_plot",
      stored::Member{"x", &CloudPlot::x},
      stored::Member{"y", &CloudPlot::y},
      stored::Member{"xs", &CloudPlot::xs},
      stored::Member{"ys", &CloudPlot::ys},
      stored::Member{"x_names", &CloudPlot::x_names},
      stored::Member{"y_names", &CloudPlot::y_names},
      stored::Member{"shades", &CloudPlot::shades},
      stored::Member{"shade_ends", &CloudPlot::shade_ends},
      stored::Member{"shade_values", &CloudPlot::shade_values},
      stored::Member{"shade_style", &CloudPlot::shade_style},
      stored::Member{"groups", &CloudPlot::groups},
      stored::Member{"group_names", &CloudPlot::group_names},
      stored::Member{"colour_title", &CloudPlot::colour_title},
      stored::Member{"rows", &CloudPlot::rows},
      stored::Member{"lines", &CloudPlot::lines},
  };
}

constexpr auto stored_schema(stored::Type<HeatMap>) {
  return stored::Record{
      "findings.heat_map",
      stored::Member{"row_names", &HeatMap::row_names},
      stored::Member{"column_names", &HeatMap::column_names},
      stored::Member{"values", &HeatMap::values},
      stored::Member{"value", &HeatMap::value},
      stored::Member{"row_title", &HeatMap::row_title},
      stored::Member{"column_title", &HeatMap::column_title},
      stored::Member{"diverging", &HeatMap::diverging},
  };
}

constexpr auto stored_schema(stored::Type<TreeNode>) {
  return stored::Record{
      "findings.tree_node",
      stored::Member{"parent", &TreeNode::parent},
      stored::Member{"label", &TreeNode::label},
      stored::Member{"detail", &TreeNode::detail},
      stored::Member{"hover", &TreeNode::hover},
      stored::Member{"ink", &TreeNode::ink},
      stored::Member{"weight", &TreeNode::weight},
      stored::Member{"collapsed", &TreeNode::collapsed},
  };
}

constexpr auto stored_schema(stored::Type<LegendEntry>) {
  return stored::Record{
      "findings.legend_entry",
      stored::Member{"name", &LegendEntry::name},
      stored::Member{"ink", &LegendEntry::ink},
  };
}

constexpr auto stored_schema(stored::Type<TreePlot>) {
  return stored::Record{
      "findings.tree_plot",
      stored::Member{"nodes", &TreePlot::nodes},
      stored::Member{"legend", &TreePlot::legend},
  };
}

constexpr auto stored_schema(stored::Type<FlowNode>) {
  return stored::Record{
      "findings.flow_node",
      stored::Member{"name", &FlowNode::name},
      stored::Member{"ink", &FlowNode::ink},
      stored::Member{"stage", &FlowNode::stage},
  };
}

constexpr auto stored_schema(stored::Type<FlowLink>) {
  return stored::Record{
      "findings.flow_link",
      stored::Member{"from", &FlowLink::from},
      stored::Member{"to", &FlowLink::to},
      stored::Member{"weight", &FlowLink::weight},
  };
}

constexpr auto stored_schema(stored::Type<FlowPlot>) {
  return stored::Record{
      "findings.flow_plot",
      stored::Member{"layout", &FlowPlot::layout},
      stored::Member{"nodes", &FlowPlot::nodes},
      stored::Member{"links", &FlowPlot::links},
      stored::Member{"weight", &FlowPlot::weight},
      stored::Member{"stage_titles", &FlowPlot::stage_titles},
  };
}

constexpr auto stored_schema(stored::Type<Plot>) {
  return stored::Variant{
      "findings.plot",
      stored::Alternative<XyPlot>{"xy_plot"},
      stored::Alternative<BarPlot>{"bar_plot"},
      stored::Alternative<CloudPlot>{"cloud_plot"},
      stored::Alternative<HeatMap>{"heat_map"},
      stored::Alternative<TreePlot>{"tree_plot"},
      stored::Alternative<FlowPlot>{"flow_plot"},
  };
}

constexpr auto stored_schema(stored::Type<Cell>) {
  return stored::Variant{
      "findings.cell",
      stored::Alternative<std::string>{"text"},
      stored::Alternative<double>{"number"},
      stored::Alternative<Estimate>{"estimate"},
  };
}

constexpr auto stored_schema(stored::Type<Figure>) {
  return stored::Record{
      "findings.figure",
      stored::Member{"id", &Figure::id},
      stored::Member{"title", &Figure::title},
      stored::Member{"how_to_read", &Figure::how_to_read},
      stored::Member{"plot", &Figure::plot},
      stored::Member{"pick_key", &Figure::pick_key},
      stored::Member{"highlight", &Figure::highlight},
      stored::Member{"width", &Figure::width},
      stored::Member{"leads_to_rows", &Figure::leads_to_rows},
      stored::Member{"shows_individuals", &Figure::shows_individuals},
      stored::Member{"actions", &Figure::actions},
  };
}

constexpr auto stored_schema(stored::Type<Heading>) {
  return stored::Record{
      "findings.heading",
      stored::Member{"title", &Heading::title},
      stored::Member{"style", &Heading::style},
  };
}

constexpr auto stored_schema(stored::Type<Listing>) {
  return stored::Record{
      "findings.listing",
      stored::Member{"title", &Listing::title},
      stored::Member{"how_to_read", &Listing::how_to_read},
      stored::Member{"headings", &Listing::headings},
      stored::Member{"rows", &Listing::rows},
      stored::Member{"pick_key", &Listing::pick_key},
      stored::Member{"highlight", &Listing::highlight},
      stored::Member{"shows_individuals", &Listing::shows_individuals},
      stored::Member{"size_column", &Listing::size_column},
      stored::Member{"shades", &Listing::shades},
      stored::Member{"total_rows", &Listing::total_rows},
      stored::Member{"total_columns", &Listing::total_columns},
  };
}

constexpr auto stored_schema(stored::Type<KeyFigure>) {
  return stored::Record{
      "findings.key_figure",
      stored::Member{"label", &KeyFigure::label},
      stored::Member{"estimate", &KeyFigure::estimate},
      stored::Member{"style", &KeyFigure::style},
      stored::Member{"help", &KeyFigure::help},
  };
}

constexpr auto stored_schema(stored::Type<FrozenSection>) {
  return stored::Record{
      "findings.frozen_section",
      stored::Member{"title", &FrozenSection::title},
      stored::Member{"paragraphs", &FrozenSection::paragraphs},
      stored::Member{"key_figures", &FrozenSection::key_figures},
      stored::Member{"figures", &FrozenSection::figures},
      stored::Member{"listings", &FrozenSection::listings},
  };
}

constexpr auto stored_schema(stored::Type<FrozenFindings>) {
  return stored::Record{
      "findings.frozen_findings",
      stored::Member{"headline", &FrozenFindings::headline},
      stored::Member{"summary", &FrozenFindings::summary},
      stored::Member{"study", &FrozenFindings::study},
      stored::Member{"key_figures", &FrozenFindings::key_figures},
      stored::Member{"sections", &FrozenFindings::sections},
      stored::Member{"lead_figures", &FrozenFindings::lead_figures},
      stored::Member{"caveats", &FrozenFindings::caveats},
      stored::Member{"notes", &FrozenFindings::notes},
      stored::Member{"method", &FrozenFindings::method},
      stored::Member{"json", &FrozenFindings::json},
      stored::Member{"rows", &FrozenFindings::rows},
  };
}

}  // namespace assay
