
#include "core/uplift/findings/curve_figure.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

Listing models_listing(const ViewModel& view_model) {
  const auto top = static_cast<std::size_t>(view_model.view.top);
  Listing listing{.title = "How well each model ranks",
                  .how_to_read =
                      "Qini and AUUC are the areas between each curve and random choice, as shares of a perfect "
                      "order's: zero is random, and real models seldom pass 0.2. The plain area is all that is "
                      "under the uplift curve, for each person.",
                  .headings = {{"Model"},
                               {"Qini coefficient"},
                               {"AUUC"},
                               {"Plain area"},
                               {fmt::format("Uplift in the top {}%", top), view_model.effect_style()}}};
  if (const double allowance = view_model.assessment().qini_allowance; allowance >= 0.0005) {
    listing.how_to_read += fmt::format(
        " The recommended model's Qini is shown {:.3f} lower than measured, to allow for luck in its choice.",
        allowance);
  }
  for (const Ranking& ranking : view_model.assessment().rankings) {
    std::string name = model_label(view_model.outcome, ranking.method);
    if (ranking.method == Method::Response) name += " (yardstick)";
    if (&ranking == &view_model.assessment().best() && view_model.outcome.has_model()) {
      name += " (recommended)";
      listing.highlight = name;
    }
    const Cell uplift = top < ranking.first_percent ? Cell("one arm only") : Cell(ranking.uplift_at(top));
    listing.rows.push_back({name, ranking.qini, ranking.auuc, ranking.plain_area, uplift});
  }
  return listing;
}

std::string ranking_verdict(const ViewModel& view_model) {
  if (view_model.arm.targeting_helps())
    return "The ranking finds those who respond better than chance would, on rows that it had not seen.";
  if (view_model.planner.plan().arm)
    return "The ranking does no better than chance could, on rows that it had not seen.";
  return "Over its whole length, this treatment's ranking does not clearly beat chance. The plan takes the top of "
         "every "
         "treatment's, and is measured by itself.";
}

std::string recommendation(const ViewModel& view_model) {
  const Assessment& assessment = view_model.assessment();
  return assessment.best().method == Method::Average
             ? "The model is the average of the methods, for none is clearly better."
             : fmt::format("The model is {}, which predicts the size of the effect best.",
                           in_quotes(model_label(view_model.outcome, assessment.best().method)));
}

}  // namespace

Section models_section(const ViewModel& view_model) {
  const std::vector<Ranking>& rankings = view_model.assessment().rankings;
  Names chosen = keys_of(view_model.model_choices());
  std::erase_if(chosen, [&](const std::string& key) { return !contains(view_model.view.models, key); });
  std::vector<const Ranking*> shown;
  for (const Ranking& ranking : rankings) {
    if (chosen.empty() || contains(chosen, model_key(view_model.outcome, ranking.method))) shown.push_back(&ranking);
  }

  Section section = view_model.section("Models");
  section.paragraphs = {ranking_verdict(view_model)};
  if (rankings.front().method == Method::Average) section.paragraphs.front() += " " + recommendation(view_model);
  add_deciles(view_model, section);
  if (rankings.size() > 1) section.controls.push_back(view_model.control("models", chosen, view_model.model_choices()));
  append(section.controls, {view_model.control("top"), view_model.control("perfect")});
  for (const CurveKind* kind : {&qini_kind, &uplift_kind}) {
    Figure& figure = section.figures.emplace_back(curve_figure(view_model, *kind, shown));
    if (view_model.view.perfect)
      std::get<XyPlot>(figure.plot).series.push_back(perfect_series(view_model.assessment(), *kind));
  }
  section.listings.push_back(models_listing(view_model));
  return section;
}

}  // namespace assay::uplift
