#include <algorithm>

#include "core/boosting/findings/errors_by_level.h"
#include "core/boosting/findings/plots.h"
#include "core/boosting/findings/sections.h"

namespace assay::boosting {
namespace {

Figure residual_cloud(const ViewModel& view_model) {
  CloudPlot plot = prediction_cloud(view_model, [](double actual, double predicted) { return actual - predicted; });
  plot.y = {"Actual minus predicted"};
  const auto [least, most] = std::ranges::minmax(plot.xs);
  plot.lines = {reference_line("Exactly right", {least, most}, {0, 0})};
  return {.id = "residuals",
          .title = "Residuals",
          .how_to_read =
              "An even band round the line is healthy. A funnel means that some predictions are less sure than "
              "others, and a curve that something is being missed.",
          .plot = std::move(plot),
          .pick_key = "row",
          .highlight = view_model.view.row};
}

Figure residual_histogram(const ViewModel& view_model) {
  const Residuals& residuals = view_model.evaluation().residuals;
  return {.id = "residual-sizes",
          .title = "How large the misses are",
          .how_to_read =
              "To the right of zero, the model predicted too little. The outermost bars also hold all that lies beyond "
              "them.",
          .plot = XyPlot{
              .x = {"Actual minus predicted " + view_model.outcome.target},
              .y = {.title = "Share of tested rows", .style = NumberStyle::Percent, .min = 0},
              .series = {{.name = "Rows", .mark = Mark::Columns, .x = residuals.centres, .y = residuals.shares}}}};
}

}  // namespace

Section residuals_section(const ViewModel& view_model) {
  const Residuals& residuals = view_model.evaluation().residuals;
  Section section{.title = "Residuals",
                  .paragraphs = {fmt::format(
                      "For nine tested rows in ten, actual minus predicted is between {} and {}. On "
                      "average it is {}.",
                      in_words(residuals.low, NumberStyle::Signed), in_words(residuals.high, NumberStyle::Signed),
                      in_words(residuals.mean, NumberStyle::Signed))},
                  .figures = {residual_cloud(view_model), residual_histogram(view_model)}};
  add_misses_by_level(section, view_model);
  return section;
}

}  // namespace assay::boosting
