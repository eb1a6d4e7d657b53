#pragma once

#include "core/base/stored_schema.h"
#include "core/explore/chart/outcome.h"
#include "core/explore/pivot/outcome.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay::explore {

constexpr auto stored_schema(stored::Type<Statistic>) {
  return stored::enumeration<Statistic>("explore.statistic", {{"automatic", Statistic::Automatic},
                                                              {"count", Statistic::Count},
                                                              {"sum", Statistic::Sum},
                                                              {"mean", Statistic::Mean},
                                                              {"median", Statistic::Median},
                                                              {"share", Statistic::Share},
                                                              {"rate", Statistic::Rate},
                                                              {"distinct", Statistic::Distinct},
                                                              {"smallest", Statistic::Smallest},
                                                              {"largest", Statistic::Largest}});
}

constexpr auto stored_schema(stored::Type<ShareBase>) {
  return stored::enumeration<ShareBase>(
      "explore.share_base",
      {{"total", ShareBase::Total}, {"each_across", ShareBase::EachAcross}, {"each_within", ShareBase::EachWithin}});
}

constexpr auto stored_schema(stored::Type<Grain>) {
  return stored::enumeration<Grain>("explore.grain", {{"automatic", Grain::Automatic},
                                                      {"hour", Grain::Hour},
                                                      {"day", Grain::Day},
                                                      {"week", Grain::Week},
                                                      {"month", Grain::Month},
                                                      {"quarter", Grain::Quarter},
                                                      {"year", Grain::Year}});
}

constexpr auto stored_schema(stored::Type<Sorting>) {
  return stored::enumeration<Sorting>("explore.sorting", {{"automatic", Sorting::Automatic},
                                                          {"own_order", Sorting::OwnOrder},
                                                          {"largest_first", Sorting::LargestFirst},
                                                          {"smallest_first", Sorting::SmallestFirst}});
}

constexpr auto stored_schema(stored::Type<ChartType>) {
  return stored::enumeration<ChartType>("explore.chart_type", {{"automatic", ChartType::Automatic},
                                                               {"bar", ChartType::Bar},
                                                               {"stacked", ChartType::Stacked},
                                                               {"line", ChartType::Line},
                                                               {"area", ChartType::Area},
                                                               {"histogram", ChartType::Histogram},
                                                               {"box", ChartType::Box},
                                                               {"scatter", ChartType::Scatter},
                                                               {"heat_map", ChartType::HeatMap}});
}

constexpr auto stored_schema(stored::Type<Shading>) {
  return stored::enumeration<Shading>(
      "explore.shading",
      {{"by_size", Shading::BySize}, {"against_expected", Shading::AgainstExpected}, {"none", Shading::None}});
}

constexpr auto stored_schema(stored::Type<Aggregate>) {
  return stored::Record{
      "explore.aggregate",
      stored::Member{"statistic", &Aggregate::statistic},
      stored::Member{"column", &Aggregate::column},
      stored::Member{"level", &Aggregate::level},
      stored::Member{"is_time", &Aggregate::is_time},
      stored::Member{"base", &Aggregate::base},
      stored::Member{"has_boxes", &Aggregate::has_boxes},
  };
}

constexpr auto stored_schema(stored::Type<ClassLabels>) {
  return stored::Record{
      "explore.class_labels",
      stored::Member{"title", &ClassLabels::title},
      stored::Member{"names", &ClassLabels::names},
      stored::Member{"positions", &ClassLabels::positions},
      stored::Member{"leftovers", &ClassLabels::leftovers},
      stored::Member{"has_others", &ClassLabels::has_others},
      stored::Member{"is_ordered", &ClassLabels::is_ordered},
      stored::Member{"period", &ClassLabels::period},
      stored::Member{"partial", &ClassLabels::partial},
      stored::Member{"part_titles", &ClassLabels::part_titles},
      stored::Member{"parts", &ClassLabels::parts},
  };
}

constexpr auto stored_schema(stored::Type<Summaries>) {
  return stored::Record{
      "explore.summaries",
      stored::Member{"rows", &Summaries::rows},
      stored::Member{"values", &Summaries::values},
      stored::Member{"low", &Summaries::low},
      stored::Member{"high", &Summaries::high},
      stored::Member{"boxes", &Summaries::boxes},
  };
}

constexpr auto stored_schema(stored::Type<Comparison>) {
  return stored::Record{
      "explore.comparison",
      stored::Member{"p_value", &Comparison::p_value},
      stored::Member{"strength", &Comparison::strength},
  };
}

constexpr auto stored_schema(stored::Type<Margin>) {
  return stored::Record{
      "explore.margin",
      stored::Member{"labels", &Margin::labels},
      stored::Member{"summaries", &Margin::summaries},
      stored::Member{"difference", &Margin::difference},
  };
}

constexpr auto stored_schema(stored::Type<CrossTab>) {
  return stored::Record{
      "explore.cross_tab",
      stored::Member{"aggregate", &CrossTab::aggregate},
      stored::Member{"across", &CrossTab::across},
      stored::Member{"within", &CrossTab::within},
      stored::Member{"panels", &CrossTab::panels},
      stored::Member{"cells", &CrossTab::cells},
      stored::Member{"total", &CrossTab::total},
      stored::Member{"association", &CrossTab::association},
      stored::Member{"blanks", &CrossTab::blanks},
      stored::Member{"person", &CrossTab::person},
      stored::Member{"design_effect", &CrossTab::design_effect},
      stored::Member{"repeated_by", &CrossTab::repeated_by},
  };
}

constexpr auto stored_schema(stored::Type<ChartPlan>) {
  return stored::Record{
      "explore.chart_plan",
      stored::Member{"type", &ChartPlan::type},
      stored::Member{"across", &ChartPlan::across},
      stored::Member{"within", &ChartPlan::within},
      stored::Member{"shade", &ChartPlan::shade},
      stored::Member{"panels", &ChartPlan::panels},
      stored::Member{"aggregate", &ChartPlan::aggregate},
      stored::Member{"is_along_time", &ChartPlan::is_along_time},
      stored::Member{"grain", &ChartPlan::grain},
      stored::Member{"sorting", &ChartPlan::sorting},
      stored::Member{"most", &ChartPlan::most},
      stored::Member{"has_intervals", &ChartPlan::has_intervals},
      stored::Member{"has_smoother", &ChartPlan::has_smoother},
      stored::Member{"log_x", &ChartPlan::log_x},
      stored::Member{"log_y", &ChartPlan::log_y},
  };
}

constexpr auto stored_schema(stored::Type<ChartOutcome>) {
  return stored::Record{
      "explore.chart",
      stored::Member{"plan", &ChartOutcome::plan},
      stored::Member{"tab", &ChartOutcome::tab},
      stored::Member{"correlation", &ChartOutcome::correlation},
      stored::Member{"notes", &ChartOutcome::notes},
  };
}

constexpr auto stored_schema(stored::Type<PivotOutcome>) {
  return stored::Record{
      "explore.pivot",
      stored::Member{"rows", &PivotOutcome::rows},
      stored::Member{"columns", &PivotOutcome::columns},
      stored::Member{"grain", &PivotOutcome::grain},
      stored::Member{"sorting", &PivotOutcome::sorting},
      stored::Member{"shading", &PivotOutcome::shading},
      stored::Member{"tabs", &PivotOutcome::tabs},
  };
}

}  // namespace assay::explore
