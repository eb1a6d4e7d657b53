#include <algorithm>

#include "core/uplift/findings/scene.h"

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
    if (&ranking == &scene.assessment().best() && scene.outcome.has_model())
      listing.highlight = name += " (recommended)";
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
  std::vector<const Ranking*> shown;
  Names keys;
  for (const Ranking& ranking : rankings) {
    const std::string key = model_key(scene.outcome, ranking.method);
    if (std::ranges::count(scene.view.models, key) == 0) continue;
    shown.push_back(&ranking);
    keys.push_back(key);
  }
  if (keys.empty())
    std::ranges::transform(rankings, std::back_inserter(shown), [](const Ranking& ranking) { return &ranking; });

  Section section = scene.section("Models");
  if (rankings.size() > 1) section.controls.push_back(scene.control("models", scene.model_choices(), keys));
  section.controls.insert(section.controls.end(), {scene.control("top"), scene.control("perfect")});
  if (rankings.front().method == Method::Average) section.paragraphs = {recommendation(scene)};
  section.figures = {curve_figure(scene, qini_kind, shown, scene.view.perfect),
                     curve_figure(scene, uplift_kind, shown, scene.view.perfect)};
  section.listings = {models_listing(scene)};
  return section;
}

}  // namespace assay::uplift
