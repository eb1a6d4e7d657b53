#include "core/uplift/findings/scene.h"

namespace assay::uplift {

const CurveKind qini_kind = {"qini", "Qini curve", &Ranking::qini_curve, &Assessment::perfect_qini,
                             "among those who were in fact treated"};
const CurveKind uplift_kind = {"uplift", "Uplift curve", &Ranking::uplift_curve, &Assessment::perfect_uplift,
                               "had all of them been treated"};

Figure curve_figure(const Scene& scene, const CurveKind& kind, std::span<const Ranking* const> rankings,
                    bool with_perfect) {
  const Assessment& assessment = scene.assessment();
  const double rows = assessment.rows;
  XyPlot plot{.x = share_axis(), .y = {scene.extra_title() + " in the experiment"}};
  for (const Ranking* ranking : rankings) {
    Series series{.name = model_label(scene.outcome, ranking->method), .ink = describe(ranking->method).ink};
    for (std::size_t percent = 0; percent < curve_points; ++percent) {
      if (percent > 0 && percent < ranking->first_percent) continue;
      const Estimate height = (ranking->*kind.curve).at(percent);
      add_point(series, static_cast<double>(percent), {rows * height.value, rows * height.low, rows * height.high});
    }
    if (rankings.size() > 2 && ranking != &assessment.best()) series.low = series.high = {};
    plot.series.push_back(std::move(series));
  }
  const double end = rows * (assessment.best().*kind.curve).heights.back();
  plot.series.push_back(
      {.name = "Random choice", .mark = Mark::DashedLine, .ink = neutral_ink, .x = {0, 100}, .y = {0, end}});
  if (with_perfect) {
    Series perfect{.name = "Perfect", .ink = neutral_ink};
    for (const double height : assessment.*kind.perfect) {
      perfect.x.push_back(static_cast<double>(perfect.x.size()));
      perfect.y.push_back(rows * height);
    }
    plot.series.push_back(std::move(perfect));
  }
  return {.id = kind.id,
          .title = kind.title,
          .how_to_read = fmt::format("The gain from people down to each point of the ranking, {}. The further a curve "
                                     "rises above the dashed line, the more targeting gains. Bands are 95%.",
                                     kind.among),
          .plot = std::move(plot)};
}

}  // namespace assay::uplift
