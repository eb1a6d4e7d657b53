#include "core/uplift/findings/curve_figure.h"

#include "core/analysis/series.h"

namespace assay::uplift {

const CurveKind qini_kind = {"qini", "Qini curve", &Ranking::qini_curve, &Assessment::perfect_qini,
                             "among those treated"};
const CurveKind uplift_kind = {"uplift", "Uplift curve", &Ranking::uplift_curve, &Assessment::perfect_uplift,
                               "had all been treated"};

Axis share_axis() { return {.title = "People treated, highest score first (%)", .min = 0, .max = 100}; }

Series random_choice(double end) {
  return {.name = "Random choice", .mark = Mark::DashedLine, .ink = neutral_ink, .x = {0, 100}, .y = {0, end}};
}

Figure curve_figure(const ViewModel& view_model, const CurveKind& kind, std::span<const Ranking* const> rankings) {
  const Assessment& assessment = view_model.assessment();
  const double rows = assessment.rows;
  XyPlot plot{.x = share_axis(), .y = {fmt::format("{} {}", view_model.extra_title(), kind.among)}};
  for (const Ranking* ranking : rankings) {
    Series series{.name = model_label(view_model.outcome, ranking->method), .ink = view_model.model_ink(*ranking)};
    for (std::size_t percent = 0; percent < curve_points; ++percent) {
      if (percent > 0 && percent < ranking->first_percent) continue;
      const Estimate height = (ranking->*kind.curve).at(percent);
      add_point(series, static_cast<double>(percent), {rows * height.value, rows * height.low, rows * height.high});
    }
    if (rankings.size() > 2 && ranking != &assessment.best()) series.low = series.high = {};
    plot.series.push_back(std::move(series));
  }
  plot.series.push_back(random_choice(rows * (assessment.best().*kind.curve).heights.back()));
  return {.id = kind.id,
          .title = kind.title,
          .how_to_read = fmt::format(
              "The gain from the experiment's people down to each point of the ranking, {}. The further a curve "
              "rises above the dashed line, the more targeting gains. Bands are 95%.",
              kind.among),
          .plot = std::move(plot)};
}

Series perfect_series(const Assessment& assessment, const CurveKind& kind) {
  Series perfect{.name = "Perfect", .ink = neutral_ink};
  for (std::size_t percent = 0; percent < curve_points; ++percent) {
    add_point(perfect, static_cast<double>(percent), assessment.rows * (assessment.*kind.perfect)[percent]);
  }
  return perfect;
}

}  // namespace assay::uplift
