#include <algorithm>

#include "core/uplift/exports.h"
#include "core/uplift/findings/scene.h"

namespace assay::uplift {
namespace {

std::vector<Marker> cut_off_markers(const Verdict& verdict, bool with_limits) {
  const double best = verdict.decision.best_percent();
  const bool at_best = verdict.plan.percent == best;
  std::vector<Marker> markers;
  if (with_limits && !at_best) markers.push_back({"Best", best});
  const double affordable = verdict.decision.affordable_percent();
  if (with_limits && affordable < 100 && affordable != best) markers.push_back({"Budget", affordable});
  markers.push_back({fmt::format("{} {}{}", at_best ? "Best:" : "Top", percent_in_words(verdict.plan.percent),
                                 verdict.plan.percent > affordable ? ", over budget" : ""),
                     verdict.plan.percent, "cut-off"});
  return markers;
}

Figure profit_figure(const Scene& scene, const Verdict& verdict) {
  const bool priced = verdict.economics.cost.has_value();
  const auto shown = priced ? &Plan::profit : &Plan::extra;
  Series targeted{.name = "Targeted", .ink = describe(scene.arm.recommended).ink};
  for (std::size_t percent = 0; percent < curve_points; ++percent) {
    if (percent > 0 && percent < scene.assessment().best().first_percent) continue;
    add_point(targeted, static_cast<double>(percent), verdict.decision.targeted(static_cast<double>(percent)).*shown);
  }
  const Series random{.name = "Random choice",
                      .mark = Mark::DashedLine,
                      .ink = neutral_ink,
                      .x = {0, 100},
                      .y = {0, targeted.y.back()}};
  return {
      .id = "profit",
      .title = priced ? "Profit" : "Gain, before any cost",
      .how_to_read = fmt::format("{} from treating the top share of {} people. The left end is no one, and the right "
                                 "everyone. Without a cost, the best cut-off is the one furthest ahead of random "
                                 "choice. Drag the line to try another.",
                                 priced ? "The value of the extra outcomes, less the cost," : "The extra outcomes",
                                 in_words(verdict.economics.people, NumberStyle::Count)),
      .plot = XyPlot{.x = share_axis(),
                     .y = {priced ? "Profit over treating no one" : scene.extra_title()},
                     .series = {std::move(targeted), random},
                     .markers = cut_off_markers(verdict, true)}};
}

Listing alternatives_listing(const Scene& scene, const Verdict& verdict) {
  const Decision& decision = verdict.decision;
  const double percent = verdict.plan.percent;
  const auto is_partial = [](double share) { return share > 0 && share < 100; };
  std::vector<std::pair<std::string, Plan>> plans;
  if (is_partial(percent)) {
    plans.emplace_back("The top " + percent_in_words(percent), verdict.plan);
    plans.emplace_back("A random " + percent_in_words(percent), decision.at_random(percent));
  }
  if (const double best = decision.best_percent(); best != percent && is_partial(best)) {
    plans.emplace_back("The best cut-off, " + percent_in_words(best), decision.best());
  }
  plans.emplace_back("Everyone", decision.targeted(100));
  plans.emplace_back("No one", decision.targeted(0));
  return plans_listing(scene, plans);
}

/// There is always a sentence, so that the plots stay where they are when a drag begins.
std::string basis_in_words(const Scene& scene, const Verdict& verdict) {
  if (verdict.decision.assumes_random())
    return "With no evidence for the ranking, the gains are those of random choice.";
  if (scene.view.cut_off) return "At a cut-off of your own, the figures are as measured.";
  const double luck = verdict.decision.targeted(verdict.plan.percent).extra.value - verdict.plan.extra.value;
  if (!(luck > 0)) return "The figures are as measured at the best cut-off.";
  return fmt::format("A peak is partly luck, so the extra outcomes are counted {} below the curve.",
                     in_words(luck, scene.extra_style()));
}

Names decision_advice(const Scene& scene, const Verdict& verdict) {
  Names advice = {basis_in_words(scene, verdict)};
  if (!verdict.economics.cost) advice.front() += " Enter a cost to see the profit.";
  if (const std::size_t first = scene.assessment().best().first_percent; first > 1) {
    advice.push_back(fmt::format(
        "The top {}% do not hold both treated and control rows, so no gain is measured among them alone.", first - 1));
  }
  return advice;
}

}  // namespace

Verdict::Verdict(const Scene& scene)
    : economics(economics_of(scene.outcome, scene.arm, scene.view)),
      decision(scene.assessment(), economics),
      plan(scene.view.cut_off ? decision.targeted(*scene.view.cut_off) : decision.best()) {}

Listing plans_listing(const Scene& scene, std::span<const std::pair<std::string, Plan>> plans) {
  const bool priced = std::ranges::any_of(scene.outcome.arms, [&](const ArmOutcome& arm) {
    return economics_of(scene.outcome, arm, scene.view).cost.has_value();
  });
  Listing listing{.title = "The alternatives",
                  .how_to_read = "Each is measured against treating no one, with its 95% interval.",
                  .headings = {{"Treat"}, {"People", NumberStyle::Count}, {scene.extra_title(), scene.extra_style()}}};
  if (priced)
    listing.headings.insert(listing.headings.end(), {{"Cost", NumberStyle::Money}, {"Profit", NumberStyle::Money}});
  for (const auto& [name, plan] : plans) {
    listing.rows.push_back({name, std::round(plan.people), plan.extra, plan.spend, plan.profit});
    listing.rows.back().resize(listing.headings.size());
  }
  return listing;
}

Action scores_action() {
  return {.label = "Export every score",
          .help = "Saves the whole table with each row's predicted uplift and, with several treatments, the best one.",
          .kind = ActionKind::Export,
          .target = std::string(scores_export)};
}

Section decision_section(const Scene& scene, const Verdict& verdict) {
  Section section = scene.section("Decision");
  for (const char* key : {"cost", "value", "budget", "audience"}) section.controls.push_back(scene.control(key));
  // A sixth control would push the plots off a small screen, and the marker takes the arrow keys too.
  if (section.controls.size() < 5) section.controls.push_back(scene.control("cut-off"));
  section.paragraphs = decision_advice(scene, verdict);
  section.actions = {{.label = "Export the target list",
                      .help = "Saves the rows above the cut-off, highest score first.",
                      .kind = ActionKind::Export,
                      .target = std::string(target_list_export)}};
  if (scene.outcome.has_model()) section.actions.push_back(scores_action());
  if (scene.view.cut_off) {
    section.actions.push_back({.label = "Back to the best cut-off",
                               .help = "Lets the cut-off follow the cost, value and budget again.",
                               .changes = {{"cut-off", {}}}});
  }
  const std::array best = {&scene.assessment().best()};
  Figure qini = curve_figure(scene, qini_kind, best, false);
  qini.id = "decision-qini";
  std::get<XyPlot>(qini.plot).markers = cut_off_markers(verdict, false);
  section.figures = {std::move(qini), profit_figure(scene, verdict)};
  section.listings = {alternatives_listing(scene, verdict)};
  return section;
}

}  // namespace assay::uplift
