#include <algorithm>
#include <ranges>

#include "core/analysis/series.h"
#include "core/uplift/findings/places.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

bool predicts_effects(const Ranking& ranking) {
  return ranking.method != Method::Response && ranking.method != Method::Column;
}

Figure deciles_figure(const ViewModel& view_model, const Ranking& ranking) {
  BarPlot plot{.value = view_model.effect_axis(),
               .series = {{.name = "Observed " + view_model.effect_word(), .ink = view_model.model_ink(ranking)}},
               .category_title = "Tenth of the people (1 has the highest scores)",
               .horizontal = false};
  for (const Decile& decile : ranking.deciles) {
    plot.categories.push_back(std::to_string(plot.categories.size() + 1));
    add_bar(plot.series.front(), decile.effect);
  }
  return {.id = std::string(deciles_id),
          .title = "Effect in each tenth of the ranking",
          .how_to_read =
              "The effect measured in each tenth of the ranking, with its 95% interval. With a useful model the bars "
              "fall from left to right.",
          .plot = std::move(plot),
          .leads_to_rows = &ranking == &view_model.assessment().best() && !view_model.outcome.row_arms.empty()};
}

Figure calibration_figure(const ViewModel& view_model, const Ranking& ranking) {
  const bool comparable = predicts_effects(ranking);
  Series points{.name = "Deciles", .mark = Mark::Points, .ink = view_model.model_ink(ranking)};
  for (const Decile& decile : ranking.deciles | std::views::reverse)
    add_point(points, decile.mean_score, decile.effect);
  const std::vector<double> ends = {points.x.front(), points.x.back()};
  XyPlot plot{.x = comparable ? view_model.effect_axis("Predicted") : Axis{"Mean score"},
              .y = view_model.effect_axis("Observed"),
              .series = {std::move(points)}};
  if (comparable)
    plot.series.push_back({.name = "As predicted", .mark = Mark::DashedLine, .ink = neutral_ink, .x = ends, .y = ends});
  return {.id = "calibration",
          .title = comparable ? "Predicted against observed" : "Score against observed effect",
          .how_to_read = comparable
                             ? "Each point is a decile. Where the bars reach the dashed line, the predicted effects "
                               "can be taken at face value."
                             : "Each point is a decile. The points rise if a higher score means a larger effect.",
          .plot = std::move(plot)};
}

Listing deciles_listing(const ViewModel& view_model, const Ranking& ranking) {
  Listing listing{.title = "Deciles",
                  .how_to_read = "Tied scores are shared out between deciles in proportion.",
                  .headings = {{"Decile", NumberStyle::Count},
                               {"Treated", NumberStyle::Count},
                               {"Control", NumberStyle::Count},
                               predicts_effects(ranking)
                                   ? Heading{"Predicted " + view_model.effect_word(), view_model.effect_style()}
                                   : Heading{"Mean score"},
                               {"Observed " + view_model.effect_word(), view_model.effect_style()}}};
  if (view_model.outcome.observational) listing.how_to_read += " Counts are after weighting.";
  for (const Decile& decile : ranking.deciles) {
    const Cell unmeasured = decile.treated > 0 ? "no control rows to compare with" : "no treated rows to compare";
    listing.rows.push_back({static_cast<double>(listing.rows.size() + 1), decile.treated, decile.control,
                            decile.mean_score, is_blank(decile.effect.value) ? unmeasured : Cell(decile.effect)});
  }
  return listing;
}

}  // namespace

void add_deciles(const ViewModel& view_model, Section& section) {
  const std::vector<Ranking>& rankings = view_model.assessment().rankings;
  const auto key_of = [&](const Ranking& ranking) { return model_key(view_model.outcome, ranking.method); };
  const auto named = std::ranges::find(rankings, view_model.view.decile_model, key_of);
  const Ranking& ranking = named == rankings.end() ? view_model.assessment().best() : *named;

  if (rankings.size() > 1)
    section.controls.push_back(view_model.control("decile-model", key_of(ranking), view_model.model_choices()));
  const auto empty =
      std::ranges::count_if(ranking.deciles, [](const Decile& decile) { return is_blank(decile.effect.value); });
  if (empty > 0) {
    section.paragraphs.push_back(
        fmt::format("No effect can be measured in {}, for want of either treated or control rows.",
                    counted(static_cast<std::size_t>(empty), "decile")));
  }
  section.figures = {deciles_figure(view_model, ranking), calibration_figure(view_model, ranking)};
  section.listings = {deciles_listing(view_model, ranking)};
}

}  // namespace assay::uplift
