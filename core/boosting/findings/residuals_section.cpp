#include <algorithm>

#include "core/boosting/findings/errors_by_level.h"
#include "core/boosting/findings/plots.h"
#include "core/boosting/findings/sections.h"

namespace assay::boosting {
namespace {

Figure residual_cloud(const Scene& scene) {
  CloudPlot plot = prediction_cloud(scene, [](double actual, double predicted) { return actual - predicted; });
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
          .highlight = scene.view.row};
}

Figure residual_histogram(const Scene& scene) {
  const Residuals& residuals = scene.evaluation().residuals;
  return {.id = "residual-sizes",
          .title = "How large the misses are",
          .how_to_read =
              "To the right of zero, the model predicted too little. The outermost bars also hold all that lies beyond "
              "them.",
          .plot = XyPlot{
              .x = {"Actual minus predicted " + scene.outcome.target},
              .y = {.title = "Share of tested rows", .style = NumberStyle::Percent, .min = 0},
              .series = {{.name = "Rows", .mark = Mark::Columns, .x = residuals.centres, .y = residuals.shares}}}};
}

}  // namespace

Section residuals_section(const Scene& scene) {
  const Residuals& residuals = scene.evaluation().residuals;
  Section section{.title = "Residuals",
                  .paragraphs = {fmt::format(
                      "For nine tested rows in ten, actual minus predicted is between {} and {}. On "
                      "average it is {}.",
                      in_words(residuals.low, NumberStyle::Signed), in_words(residuals.high, NumberStyle::Signed),
                      in_words(residuals.mean, NumberStyle::Signed))},
                  .figures = {residual_cloud(scene), residual_histogram(scene)}};
  add_misses_by_level(section, scene);
  return section;
}

}  // namespace assay::boosting
