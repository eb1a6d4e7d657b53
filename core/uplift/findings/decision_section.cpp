#include <array>

#include "core/analysis/series.h"
#include "core/uplift/exports.h"
#include "core/uplift/findings/curve_figure.h"
#include "core/uplift/findings/plans.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

Marker cut_off_marker(const Targeting& targeting) {
  const double percent = targeting.plan.percent;
  const std::string label =
      fmt::format("{} {}{}", percent == targeting.decision.best_percent() ? "Best:" : "Top", percent_in_words(percent),
                  percent > targeting.decision.affordable_percent() ? ", over budget" : "");
  return {label, percent, "cut-off"};
}

std::vector<Marker> profit_markers(const Targeting& targeting) {
  const double best = targeting.decision.best_percent();
  const double affordable = targeting.decision.affordable_percent();
  std::vector<Marker> markers;
  if (best != targeting.plan.percent) markers.push_back({"Best", best});
  if (affordable < 100 && affordable != best) markers.push_back({"Budget", affordable});
  markers.push_back(cut_off_marker(targeting));
  return markers;
}

Figure profit_figure(const ViewModel& view_model, const Targeting& targeting) {
  const bool priced = targeting.economics.cost.has_value();
  const auto shown = priced ? &Plan::profit : &Plan::extra;
  Series targeted{.name = "Targeted", .ink = describe(view_model.arm.recommended).ink};
  for (std::size_t percent = 0; percent < curve_points; ++percent) {
    if (percent > 0 && percent < view_model.assessment().best().first_percent) continue;
    add_point(targeted, static_cast<double>(percent), targeting.decision.targeted(static_cast<double>(percent)).*shown);
  }
  const Series random = random_choice(targeted.y.back());
  return {.id = "profit",
          .title = priced ? "Profit" : "Gain, before any cost",
          .how_to_read =
              fmt::format("{} from treating the top share of {} people. The left end is no one, and the right "
                          "everyone. Without a cost, the best cut-off is the one furthest ahead of random "
                          "choice. Drag the line to try another.",
                          priced ? fmt::format("The value of the {}, less the cost,", view_model.extra_outcomes())
                                 : "The " + view_model.extra_outcomes(),
                          in_words(targeting.economics.people, NumberStyle::Count)),
          .plot = XyPlot{.x = share_axis(),
                         .y = {priced ? "Profit over treating no one" : view_model.extra_title()},
                         .series = {std::move(targeted), random},
                         .markers = profit_markers(targeting)}};
}

Listing alternatives_listing(const ViewModel& view_model, const Targeting& targeting) {
  const Decision& decision = targeting.decision;
  const double percent = targeting.plan.percent;
  const auto is_partial = [](double share) { return share > 0 && share < 100; };
  std::vector<NamedPlan> plans;
  if (is_partial(percent)) {
    plans.push_back({"The top " + percent_in_words(percent), targeting.plan});
    plans.push_back({"A random " + percent_in_words(percent), decision.at_random(percent)});
  }
  if (const double best = decision.best_percent(); best != percent && is_partial(best)) {
    plans.push_back({"The best cut-off, " + percent_in_words(best), decision.best()});
  }
  plans.push_back({"Everyone", decision.targeted(100)});
  plans.push_back({"No one", decision.targeted(0)});
  return plans_listing(view_model, plans);
}

/// There is always a sentence, so that the plots stay where they are when a drag begins.
std::string basis_in_words(const ViewModel& view_model, const Targeting& targeting) {
  if (targeting.decision.assumes_random())
    return "With no evidence for the ranking, the gains are those of random choice.";
  if (view_model.view.cut_off) return "At a cut-off of your own, the figures are as measured.";
  const double luck = targeting.decision.targeted(targeting.plan.percent).extra.value - targeting.plan.extra.value;
  if (!(luck > 0)) return "The figures are as measured at the best cut-off.";
  return fmt::format("A peak is partly luck, so the {} are counted {} below the curve.", view_model.extra_outcomes(),
                     in_words(luck, view_model.extra_style()));
}

Names decision_advice(const ViewModel& view_model, const Targeting& targeting) {
  Names advice = {basis_in_words(view_model, targeting)};
  if (!targeting.economics.cost) advice.front() += " With no cost per person, there is no profit to show.";
  if (const std::size_t first = view_model.assessment().best().first_percent; first > 1) {
    advice.push_back(fmt::format(
        "The top {}% do not hold both treated and control rows, so no gain is measured among them alone.", first - 1));
  }
  return advice;
}

}  // namespace

Section decision_section(const ViewModel& view_model) {
  const Targeting targeting = view_model.targeting();
  Section section = view_model.section("Decision");
  for (const char* key : {"cost", "value", "budget", "audience"}) section.controls.push_back(view_model.control(key));
  // A sixth control would push the plots off a small screen, and the marker takes the arrow keys too.
  if (section.controls.size() < 5) section.controls.push_back(view_model.control("cut-off"));
  section.paragraphs = decision_advice(view_model, targeting);
  section.actions = {{.label = "Export the target list",
                      .help = "Saves the rows above the cut-off, highest score first.",
                      .kind = ActionKind::Export,
                      .target = std::string(target_list_export)}};
  if (view_model.outcome.has_model()) section.actions.push_back(scores_action());
  if (view_model.view.cut_off) {
    section.actions.push_back({.label = "Back to the best cut-off",
                               .help = "Lets the cut-off follow the cost, value and budget again.",
                               .changes = {{"cut-off", {}}}});
  }
  const std::array best = {&view_model.assessment().best()};
  Figure qini = curve_figure(view_model, qini_kind, best);
  qini.id = "decision-qini";
  std::get<XyPlot>(qini.plot).markers = {cut_off_marker(targeting)};
  section.figures = {std::move(qini), profit_figure(view_model, targeting)};
  section.listings = {alternatives_listing(view_model, targeting)};
  return section;
}

}  // namespace assay::uplift
