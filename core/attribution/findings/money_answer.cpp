#include <algorithm>

#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

std::string as_money(double amount) { return in_words(amount, NumberStyle::Money); }

/// Only what is clearly so: the whole interval of a channel's return lies below its cost.
std::string losses_in_words(const Budget& budget) {
  if (!budget.counts_money) return {};
  double losing = 0;
  for (const BudgetLine& line : budget.lines) losing += line.earned.high < line.today ? line.today : 0;
  const double today = budget.sum(&BudgetLine::today);
  if (losing == 0) return {};
  if (losing == today)
    return fmt::format("Every paid channel returns less than it costs, on {} spent. ", as_money(today));
  return fmt::format("{} of the {} spent returns less than it costs. ", as_money(losing), as_money(today));
}

std::string plan_in_words(const ViewModel& view_model, const Budget& budget) {
  constexpr double negligible = 0.005;
  const double today = budget.sum(&BudgetLine::today);
  const double planned = budget.sum(&BudgetLine::planned);
  double moved = 0;
  for (const BudgetLine& line : budget.lines) moved += std::abs(line.planned - line.today);
  const std::string period = budget.period ? " a " + choice_for(period_choices(), *budget.period).key : "";
  if (moved < negligible * today)
    return fmt::format("Keep today's split of {}{}: no move within the limits gains.", as_money(today), period);

  std::string step =
      std::abs(planned - today) < negligible * today
          ? fmt::format("Move {} of the {}{} between channels", as_money(moved / 2), as_money(today), period)
          : fmt::format("{} the spend to {}{}", planned < today ? "Cut" : "Raise", as_money(planned), period);
  if (view_model.view.tried_spend)
    step += fmt::format(", with {} held where you set it", in_quotes(view_model.view.tried));
  const Estimate change = budget.counts_money ? budget.change_in_profit() : budget.change_in_earnings();
  const Estimate size = change.value < 0 ? Estimate{-change.value, -change.high, -change.low} : change;
  const std::string_view doubt = change.value > 0 && change.low < 0 ? ", which is no sure gain" : "";
  if (budget.counts_money) {
    return fmt::format("{}: expect {} {} profit{}.", step, in_words(size, NumberStyle::Money),
                       change.value < 0 ? "less" : "more", doubt);
  }
  return fmt::format("{}: expect {} {} conversions{}.", step, in_words(size, NumberStyle::Count),
                     change.value < 0 ? "fewer" : "more", doubt);
}

/// Where the plan does not do what the total seems to ask.
std::string total_in_words(const ViewModel& view_model, const Budget& budget) {
  if (!view_model.view.budget) return {};
  if (budget.exceeds_moves)
    return "So small a budget takes deeper cuts than your limits allow, and the data say less about those.";
  const double unspent = *budget.total - budget.sum(&BudgetLine::planned);
  if (unspent > 0.005 * *budget.total) {
    return fmt::format("{} of the budget stays unspent, for every channel that earns anything is at its limit.",
                       as_money(unspent));
  }
  if (!budget.counts_money) return {};
  Budget open = budget;
  open.total.reset();
  split_budget(open);
  const double best = open.sum(&BudgetLine::planned);
  if (best > 0.995 * *budget.total) return {};
  return fmt::format("Spending only {} would make {} more profit than this plan.", as_money(best),
                     as_money(open.change_in_profit().value - budget.change_in_profit().value));
}

}  // namespace

void add_money_answer(const ViewModel& view_model, const Budget& budget, Findings& findings) {
  findings.headline = losses_in_words(budget) + plan_in_words(view_model, budget);
  findings.summary = {total_in_words(view_model, budget), assumption_in_words(view_model, budget)};
  findings.key_figures = {
      {"Spend today", {budget.sum(&BudgetLine::today)}, NumberStyle::Money, "On all paid channels."},
      {"Planned spend", {budget.sum(&BudgetLine::planned)}, NumberStyle::Money, "For a period of the same length."},
      {"Change in conversions", budget.change_in(Measure::Conversions), NumberStyle::Count,
       "Under the plan, against today."}};
  if (!budget.counts_money) return;
  findings.key_figures.push_back(
      {"Change in profit", budget.change_in_profit(), NumberStyle::Money,
       fmt::format("At a margin of {:g}% on the value of a conversion, less the spend.", view_model.view.margin)});
}

}  // namespace assay::attribution
