#include "core/analysis/series.h"
#include "core/survival/findings/sections.h"

namespace assay::survival {

Section stages_section(const ViewModel& view_model) {
  Series ordinary{.name = "Chance of going", .mark = Mark::Points};
  Series marked{.name = "Bottleneck", .mark = Mark::Points, .ink = loss_ink};
  Listing listing{.title = "Each stage",
                  .headings = {{"Stage"},
                               {"Reached it", NumberStyle::Count},
                               {"Went in it", NumberStyle::Count},
                               {"Chance of going", NumberStyle::Percent},
                               {"Note"}},
                  .size_column = 1};
  for (const LifeInterval& interval : view_model.intervals) {
    add_point(interval.is_bottleneck ? marked : ordinary, interval.to, interval.hazard);
    listing.rows.push_back({view_model.interval_name(interval), static_cast<double>(interval.at_risk),
                            static_cast<double>(interval.events), interval.hazard,
                            interval.is_bottleneck ? "Bottleneck" : ""});
  }
  XyPlot plot{.x = view_model.time_axis(),
              .y = {.title = "Chance of going in the stage", .style = NumberStyle::Percent, .min = 0},
              .series = {std::move(ordinary)}};
  if (marked.x.empty()) {
    listing.headings.pop_back();
    for (std::vector<Cell>& row : listing.rows) row.pop_back();
  } else {
    plot.series.push_back(std::move(marked));
  }

  Names named;
  for (const LifeInterval& interval : view_model.bottlenecks()) {
    named.push_back(fmt::format("{} ({}, against {} nearby)", view_model.interval_name(interval),
                                value_in_words(interval.hazard, NumberStyle::Percent),
                                in_words(interval.usual, NumberStyle::Percent)));
  }
  return {.title = "Stages",
          .paragraphs = {named.empty() ? "No stage loses clearly more of its rows than the stages round it."
                                       : fmt::format("Rows go most readily in {}.", list_in_words(named, 4))},
          .figures = {{.id = "stages",
                       .title = "When rows go",
                       .how_to_read =
                           "Of the rows that reach a stage, the share that goes in it (the hazard), with its 95% "
                           "interval. A bottleneck stands out from its neighbours beyond chance.",
                       .plot = std::move(plot),
                       .width = FigureWidth::Full,
                       .leads_to_rows = true}},
          .listings = {std::move(listing)}};
}

}  // namespace assay::survival
