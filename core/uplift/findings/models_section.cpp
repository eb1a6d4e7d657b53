
#include "core/uplift/findings/curve_figure.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

Listing models_listing(const Scene& scene) {
  const auto top = static_cast<std::size_t>(scene.view.top);
  Listing listing{.title = "How well each model ranks",
                  .how_to_read =
                      "Qini and AUUC are the areas between each curve and random choice, as shares of a perfect "
                      "order's: zero is random, and real models seldom pass 0.2. The plain area is all that is "
                      "under the uplift curve, for each person.",
                  .headings = {{"Model"},
                               {"Qini coefficient"},
                               {"AUUC"},
                               {"Plain area"},
                               {fmt::format("Uplift in the top {}%", top), scene.effect_style()}}};
  for (const Ranking& ranking : scene.assessment().rankings) {
    std::string name = model_label(scene.outcome, ranking.method);
    if (ranking.method == Method::Response) name += " (yardstick)";
    if (&ranking == &scene.assessment().best() && scene.outcome.has_model()) {
      name += " (recommended)";
      listing.highlight = name;
    }
    const Cell uplift = top < ranking.first_percent ? Cell("one arm only") : Cell(ranking.uplift_at(top));
    listing.rows.push_back({name, ranking.qini, ranking.auuc, ranking.plain_area, uplift});
  }
  return listing;
}

std::string recommendation(const Scene& scene) {
  const Assessment& assessment = scene.assessment();
  std::string text = assessment.best().method == Method::Average
                         ? "The average of the methods is recommended: none of them predicts the effect clearly better."
                         : fmt::format("{} is recommended: it predicts the size of the effect best.",
                                       in_quotes(model_label(scene.outcome, assessment.best().method)));
  if (assessment.qini_allowance >= 0.0005) {
    text += fmt::format(" Its Qini coefficient is shown {:.3f} lower than measured, to allow for luck in that choice.",
                        assessment.qini_allowance);
  }
  return text;
}

}  // namespace

Section models_section(const Scene& scene) {
  const std::vector<Ranking>& rankings = scene.assessment().rankings;
  Names chosen = keys_of(scene.model_choices());
  std::erase_if(chosen, [&](const std::string& key) { return !contains(scene.view.models, key); });
  std::vector<const Ranking*> shown;
  for (const Ranking& ranking : rankings) {
    if (chosen.empty() || contains(chosen, model_key(scene.outcome, ranking.method))) shown.push_back(&ranking);
  }

  Section section = scene.section("Models");
  if (rankings.size() > 1) section.controls.push_back(scene.control("models", chosen, scene.model_choices()));
  append(section.controls, {scene.control("top"), scene.control("perfect")});
  if (rankings.front().method == Method::Average) section.paragraphs = {recommendation(scene)};
  for (const CurveKind* kind : {&qini_kind, &uplift_kind}) {
    Figure& figure = section.figures.emplace_back(curve_figure(scene, *kind, shown));
    if (scene.view.perfect) std::get<XyPlot>(figure.plot).series.push_back(perfect_series(scene.assessment(), *kind));
  }
  section.listings = {models_listing(scene)};
  return section;
}

}  // namespace assay::uplift
