#include "core/attribution/findings/budget_figures.h"

#include <algorithm>

#include "core/attribution/decisions/spend.h"

namespace assay::attribution {
namespace {

/// The same few lines for every plot of the budget.
std::vector<const BudgetLine*> plotted_lines(const ViewModel& view_model, const Budget& budget, BarPlot& plot) {
  std::vector<std::size_t> channels;
  for (const BudgetLine& line : budget.lines) channels.push_back(line.channel);
  channels = view_model.leading(channels, most_plotted);
  plot.categories = view_model.names(channels);
  plot.category_title = "Channel";
  std::vector<const BudgetLine*> lines;
  for (const std::size_t channel : channels) lines.push_back(&item_with(budget.lines, channel, &BudgetLine::channel));
  return lines;
}

/// The headline may be out of sight during a drag, so the handle carries the result.
std::string handle_label(const Budget& budget, const BudgetLine& line) {
  const double change = (budget.counts_money ? budget.change_in_profit() : budget.change_in_earnings()).value;
  return fmt::format("Spend {}: the plan {} {}{}", in_words(line.planned, NumberStyle::Money),
                     change < 0 ? "loses" : "gains",
                     in_words(std::abs(change), budget.counts_money ? NumberStyle::Money : NumberStyle::Count),
                     budget.counts_money ? "" : " conversions");
}

}  // namespace

Figure plan_figure(const ViewModel& view_model, const Budget& budget) {
  BarPlot plot{.value = {"Spend", NumberStyle::Money}, .series = {{"Today", neutral_ink}, {"Planned", spare_ink}}};
  for (const BudgetLine* line : plotted_lines(view_model, budget, plot)) {
    plot.series[0].values.push_back(line->today);
    plot.series[1].values.push_back(line->planned);
  }
  return {.id = "budget",
          .title = "The best split" + shown_of(plot.categories.size(), budget.lines.size(), "paid channel"),
          .how_to_read =
              "Money moves to where the next unit earns the most, until the returns are level or a limit is met.",
          .plot = std::move(plot)};
}

Figure return_figure(const ViewModel& view_model, const Budget& budget) {
  const Model model = view_model.main_model().model;
  BarPlot plot{.value = {"Cost per conversion", NumberStyle::Money}, .series = {{model_name(model), ink_of(model)}}};
  if (budget.counts_money) {
    plot.value = {view_model.view.margin < 100 ? "Margin for each unit spent" : "Value for each unit spent"};
    plot.markers = {{"Break-even", 1}};
  }
  for (const BudgetLine* line : plotted_lines(view_model, budget, plot)) {
    add_bar(plot.series[0], (budget.counts_money ? return_on_spend : cost_per_conversion)(line->today, line->earned));
  }
  return {.id = "efficiency",
          .title = (budget.counts_money ? "Return on today's spend" : "Cost per conversion today") +
                   shown_of(plot.categories.size(), budget.lines.size(), "paid channel"),
          .how_to_read = budget.counts_money
                             ? "A channel short of the line costs more than it brings. One just past it can still be "
                               "worth cutting, for its last unit of spend earns less than its average."
                             : "Shorter is better. A channel without credit has no bar.",
          .plot = std::move(plot)};
}

Figure response_figure(const ViewModel& view_model, const Budget& budget) {
  constexpr int points = 60;
  const BudgetLine& line = item_with(budget.lines, view_model.view.tried,
                                     [&](const BudgetLine& each) { return view_model.name(each.channel); });
  const double planned = 100 * line.planned / line.today;
  const double widest = std::max(200.0, 100 * std::ceil(std::max(planned, 100 + view_model.view.max_move) / 100));
  const Model model = view_model.main_model().model;
  Series earned{.name = budget.counts_money ? "Brings" : "Conversions", .ink = ink_of(model)};
  Series cost{.name = "Costs", .mark = Mark::DashedLine, .ink = neutral_ink};
  for (int point = 0; point <= points; ++point) {
    const double percent = widest * point / points;
    const double flat = std::pow(percent / 100, line.elasticity.low);
    const double steep = std::pow(percent / 100, line.elasticity.high);
    add_point(earned, percent,
              {line.earned.value * line.growth_at(line.today * percent / 100), line.earned.low * std::min(flat, steep),
               line.earned.high * std::max(flat, steep)});
    add_point(cost, percent, line.today * percent / 100);
  }
  XyPlot plot{.x = {"Spend, in % of today's", NumberStyle::Count},
              .y = budget.counts_money ? Axis{"Money", NumberStyle::Money} : Axis{"Conversions", NumberStyle::Count},
              .series = {std::move(earned)},
              .markers = {{handle_label(budget, line), planned, "try-spend"}}};
  if (budget.counts_money) plot.series.push_back(std::move(cost));
  Figure figure{
      .id = "response",
      .title = fmt::format("Drag to try another spend on {}", in_quotes(view_model.view.tried)),
      .how_to_read = fmt::format("Its elasticity of {} is {}. The band allows for that, and for the error of its "
                                 "credit. The other channels are planned round the spend that you drag to.",
                                 in_words(line.elasticity.value), source_in_words(line.source)),
      .plot = std::move(plot)};
  if (!view_model.view.tried_spend) return figure;
  Grid limits = view_model.view.limits;
  const double held = std::max(line.planned, 0.01);  // an empty cell is no limit
  limits[view_model.view.tried] = {held, held, cell_of(limits[view_model.view.tried], LimitKind::Elasticity)};
  figure.actions = {
      {.label = "Keep this spend",
       .help = "Makes it the channel's limit, so that you can try another.",
       .changes = {{"limits", limits}, {"try-spend", Value()}}},
      {.label = "Back to the best split", .help = "Lets the plan choose.", .changes = {{"try-spend", Value()}}}};
  return figure;
}

}  // namespace assay::attribution
