#include <algorithm>

#include "core/analysis/series.h"
#include "core/base/text.h"
#include "core/uplift/exports.h"
#include "core/uplift/findings/curve_figure.h"
#include "core/uplift/findings/plan_words.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

Axis net_axis(const ViewModel& view_model) {
  if (view_model.planner.terms().is_priced()) return {"Profit over treating no one", NumberStyle::Money};
  return {view_model.extra_title(), view_model.extra_style()};
}

std::vector<Marker> cut_off_markers(const Planner& planner) {
  const double percent = planner.plan().percent;
  const double best = planner.best().percent;
  const double affordable = planner.affordable_percent(planner.best().arm);
  std::vector<Marker> markers;
  if (best != percent) markers.push_back({"Best", best});
  if (affordable < 100 && affordable != best && affordable != percent) markers.push_back({"Budget", affordable});
  markers.push_back(
      {fmt::format("{} {}", percent == best ? "Plan:" : "Top", percent_in_words(percent)), percent, "cut-off"});
  return markers;
}

Figure profit_figure(const ViewModel& view_model) {
  const Planner& planner = view_model.planner;
  const Plan& plan = planner.plan();
  const bool is_ranked = !plan.arm || planner.can_target(*plan.arm);
  std::vector<double> percents = {plan.percent};
  for (int percent = 0; percent <= 100; ++percent) {
    if (percent != plan.percent) percents.push_back(percent);
  }
  std::ranges::sort(percents);
  Series curve{
      .name = plan.arm ? view_model.arm_label(view_model.outcome.arms[*plan.arm].name) : "Best treatment for each",
      .ink = static_cast<Ink>(plan.arm.value_or(view_model.outcome.arms.size()))};
  for (const double percent : percents) {
    const Estimate net = planner.along(plan.arm, percent).net();
    add_point(curve, percent, is_blank(net.low) ? Estimate{net.value, net.value, net.value} : net);
  }
  XyPlot plot{
      .x = share_axis(), .y = net_axis(view_model), .series = {std::move(curve)}, .markers = cut_off_markers(planner)};
  if (is_ranked) {
    const std::size_t arm = plan.arm.value_or(*planner.rival().arm);
    plot.series.push_back(random_choice(planner.at_random(arm, 100).net().value));
    if (!plan.arm) plot.series.back().name = view_model.arm_label(view_model.outcome.arms[arm].name) + " at random";
  } else {
    plot.x.title = "People treated (%)";
  }
  return {.id = "profit",
          .title = planner.terms().is_priced() ? "Profit" : "Gain, before any cost",
          .how_to_read = fmt::format("What treating a share of {} people brings, with its 95% band. The left end is no "
                                     "one, and the right everyone. Drag the line to try another share.",
                                     in_words(plan.audience, NumberStyle::Count)),
          .plot = std::move(plot)};
}

struct NamedPlan {
  std::string name;
  Plan plan;
};

/// The plan first, and none twice. Where nothing else is left to compare it with, treating no one is.
std::vector<NamedPlan> alternatives_of(const ViewModel& view_model) {
  const Planner& planner = view_model.planner;
  std::vector<NamedPlan> plans;
  const auto add = [&](const Plan& plan) {
    std::string name = plan_name(view_model, plan);
    name.front() = static_cast<char>(is_lower(name.front()) ? name.front() - 'a' + 'A' : name.front());
    if (!contains(plans, name, &NamedPlan::name)) plans.push_back({std::move(name), plan});
  };
  add(planner.plan());
  add(planner.best());
  if (planner.contender()) add(*planner.contender());
  for (const Plan& simple : planner.simple_plans()) add(simple);
  if (plans.size() == 1) add(planner.at_random(planner.plan().arm.value_or(0), 0));
  return plans;
}

Figure alternatives_figure(const ViewModel& view_model, std::span<const NamedPlan> plans) {
  BarPlot plot{.value = net_axis(view_model), .series = {{.name = "Expected"}}};
  for (const auto& [name, plan] : plans) {
    plot.categories.push_back(name);
    add_bar(plot.series.front(), plan.net());
    plot.series.front().inks.push_back(static_cast<Ink>(plan.arm.value_or(view_model.outcome.arms.size())));
  }
  return {.id = "alternatives",
          .title = "The plan and its alternatives",
          .how_to_read = "The plan comes first. Each is measured against treating no one, with its 95% interval.",
          .plot = std::move(plot)};
}

Listing alternatives_listing(const ViewModel& view_model, std::span<const NamedPlan> plans) {
  const Terms& terms = view_model.planner.terms();
  Listing listing{
      .title = "The plan and its alternatives",
      .how_to_read = "Each is measured against treating no one, with its 95% interval.",
      .headings = {{"Treat"}, {"People", NumberStyle::Count}, {view_model.extra_title(), view_model.extra_style()}},
      .highlight = plans.front().name};
  if (terms.has_costs) listing.headings.push_back({"Cost", NumberStyle::Money});
  if (terms.is_priced()) listing.headings.push_back({"Profit", NumberStyle::Money});
  for (const auto& [name, plan] : plans) {
    listing.rows.push_back({name, plan.people, plan.extra, plan.spend, plan.profit});
    listing.rows.back().resize(listing.headings.size());
  }
  return listing;
}

Listing shares_listing(const ViewModel& view_model) {
  const Plan& plan = view_model.planner.plan();
  Listing listing{.title = "Who gets what",
                  .how_to_read = "Each person gets the treatment whose predicted gain most exceeds its cost.",
                  .headings = {{"Arm"}, {"People", NumberStyle::Count}}};
  for (const ArmOutcome& arm : view_model.outcome.arms) {
    listing.rows.push_back(
        {view_model.arm_label(arm.name), std::round(plan.audience * plan.shares[view_model.index_of(arm)])});
  }
  listing.rows.push_back({view_model.arm_label(control_arm), plan.audience - plan.people});
  return listing;
}

/// There is always one sentence, so that the plots stay where they are when a drag begins.
std::string basis_in_words(const ViewModel& view_model) {
  const Planner& planner = view_model.planner;
  const View& view = view_model.view;
  const Plan& plan = planner.plan();
  if (!planner.terms().has_costs && !view.arm_costs.empty())
    return "Some treatments have no cost yet, so none is counted.";
  if (!planner.terms().has_costs && view.budget) return "The budget takes effect once there is a cost per person.";
  if (!planner.terms().is_priced()) return "Enter both a cost and a value for the most profitable plan.";
  if (plan.arm && !planner.can_target(*plan.arm))
    return "No ranking is known to beat chance for these people, so the gains are those of a random choice.";
  if (!view.cut_off && planner.luck() > 0)
    return "The highest point of a measured curve is partly luck, so the plan promises a little less than the curve.";
  return "The gains were measured on people whom the model had not seen.";
}

std::vector<Action> decision_actions(const ViewModel& view_model) {
  std::vector<Action> actions = {{.label = "Make the list",
                                  .help = "The people whom the plan treats, with their action and expected gain.",
                                  .kind = ActionKind::Export,
                                  .target = std::string(target_list_export)},
                                 {.label = "Score every row",
                                  .help = "The whole table with the same columns, the untreated included.",
                                  .kind = ActionKind::Export,
                                  .target = std::string(scores_export)}};
  if (view_model.view.cut_off) {
    actions.push_back({.label = "Back to the best plan",
                       .help = "Lets the plan follow the cost, value and budget again.",
                       .changes = {{"cut-off", {}}}});
  }
  return actions;
}

}  // namespace

Section decision_section(const ViewModel& view_model) {
  const std::vector<NamedPlan> plans = alternatives_of(view_model);
  Section section{.title = "Decision",
                  .paragraphs = {basis_in_words(view_model)},
                  .actions = decision_actions(view_model),
                  .figures = {profit_figure(view_model), alternatives_figure(view_model, plans)},
                  .listings = {alternatives_listing(view_model, plans)}};
  for (const char* key : {"cost", "value", "budget", "audience", "hold-out"})
    section.controls.push_back(view_model.control(key));
  if (view_model.outcome.arms.size() > 1)
    section.controls.push_back(view_model.control("arm-costs", view_model.view.arm_costs, view_model.arm_choices()));
  if (!view_model.planner.plan().arm) section.listings.push_back(shares_listing(view_model));
  return section;
}

}  // namespace assay::uplift
