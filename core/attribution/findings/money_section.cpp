#include <algorithm>

#include "core/attribution/decisions/spend.h"
#include "core/attribution/exports/exports.h"
#include "core/attribution/findings/budget_figures.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

/// The two assumptions under which the plan is made again.
constexpr std::array doubted_elasticities = {0.2, 0.8};

Listing plan_listing(const ViewModel& view_model, const Budget& budget) {
  using enum NumberStyle;
  Listing listing{.title = "The plan",
                  .how_to_read = budget.counts_money
                                     ? "The marginal return is what one more unit of money would earn under the plan: "
                                       "below 1 it is a loss. Brackets hold 95% intervals."
                                     : "The marginal return is the conversions that 1,000 more would bring under the "
                                       "plan. Brackets hold 95% intervals.",
                  .headings = {{"Channel"},
                               {"Today", Money},
                               {"Planned", Money},
                               {"Change", Percent},
                               {"Marginal return"},
                               {"Conversions", Count}},
                  .total_rows = 1};
  if (budget.counts_money) listing.headings.push_back({"Value", Money});
  const auto add_row = [&](const std::string& name, double today, double planned, double marginal, const auto& source) {
    listing.rows.push_back({name, today, planned, planned / today - 1, marginal,
                            without_empty_interval(source.projected(Measure::Conversions)),
                            source.projected(Measure::Value).value});
    listing.rows.back().resize(listing.headings.size());
  };
  for (const BudgetLine& line : budget.lines) {
    add_row(view_model.name(line.channel), line.today, line.planned,
            (budget.counts_money ? 1 : 1000) * line.marginal_return(line.planned), line);
  }
  add_row("(total)", budget.sum(&BudgetLine::today), budget.sum(&BudgetLine::planned), blank, budget);
  return listing;
}

Listing elasticity_listing(const ViewModel& view_model, const Budget& budget) {
  Listing listing{.title = "How much the plan depends on diminishing returns",
                  .how_to_read =
                      "At an elasticity of 0.5, 10% more spend brings 5% more conversions. It is estimated where "
                      "the table of spend has dates and the spend varies enough.",
                  .headings = {{"Channel"}, {"Elasticity"}, {"Which is"}, {"Planned", NumberStyle::Money}}};
  for (const BudgetLine& line : budget.lines) {
    const bool is_estimated = line.source == ElasticitySource::Estimated;
    listing.rows.push_back({view_model.name(line.channel),
                            is_estimated ? line.elasticity : Estimate{line.elasticity.value},
                            std::string(source_in_words(line.source)), line.planned});
  }
  if (!contains(budget.lines, ElasticitySource::Assumed, &BudgetLine::source)) return listing;
  for (const double elasticity : doubted_elasticities) {
    listing.headings.push_back({fmt::format("Assuming {}", elasticity), NumberStyle::Money});
    const Budget other = assuming(budget, elasticity);
    for (std::size_t i = 0; i < other.lines.size(); ++i) listing.rows[i].emplace_back(other.lines[i].planned);
  }
  return listing;
}

Listing efficiency_listing(const ViewModel& view_model, Measure measure, const Budget& budget) {
  const bool is_return = measure == Measure::Value;
  Listing listing{
      .title = is_return ? "Value for each unit spent, under every model" : "Cost per conversion under every model",
      .how_to_read = is_return ? "Of value, not of profit. Brackets hold 95% intervals."
                               : "Brackets hold 95% intervals. A dash is a channel with no credit to divide by.",
      .headings = {{"Channel"}}};
  const std::vector<const ModelCredit*> models = view_model.listed_models();
  const std::vector<double> spend = spend_by_channel(view_model.outcome, view_model.view);
  for (const ModelCredit* model : models) {
    listing.headings.push_back({model_name(model->model), is_return ? NumberStyle::Plain : NumberStyle::Money});
  }
  for (const BudgetLine& line : budget.lines) {
    std::vector<Cell>& row = listing.rows.emplace_back(1, view_model.name(line.channel));
    for (const ModelCredit* model : models) {
      row.emplace_back((is_return ? return_on_spend : cost_per_conversion)(
          spend[line.channel], without_empty_interval(model->amount(measure, line.channel))));
    }
  }
  return listing;
}

/// They stay the same while a grid is filled in, for a change would take the keyboard away from it.
Names money_controls(const ViewModel& view_model) {
  const View& view = view_model.view;
  Names keys;
  if (view.entries == Entries::Spend) keys = {"spend", "commission"};
  if (view.entries == Entries::Limits) keys = {"limits", "elasticity", "model"};
  if (view.entries != Entries::Spend && !view.commission) return {"commission"};
  append(keys, {"budget", "max-move"});
  if (!view_model.outcome.has_value()) keys.emplace_back("worth");
  keys.emplace_back("margin");
  keys.emplace_back("plan-for");
  if (view.plan_for && !(view_model.outcome.timeline.days() > 0)) keys.emplace_back("data-days");
  append(keys, {"try", "edit"});
  return keys;
}

void add_plan(const ViewModel& view_model, const Budget& budget, Section& section) {
  const Outcome& outcome = view_model.outcome;
  if (view_model.view.plan_for && !budget.period) {
    section.paragraphs.emplace_back("Say how many days the data cover. Until then, the plan is for as long as that.");
  }
  if (view_model.view.entries != Entries::None) {
    section.actions.push_back(
        {.label = "Show the plan",
         .help = "Puts the grid away, to make room for the plots. “Type in figures” brings it back.",
         .changes = {{"edit", std::string("none")}}});
  }
  section.actions.push_back({"Export the plan", "Today's and the planned spend of each channel.", ActionKind::Export,
                             std::string(plan_export)});
  section.figures = {view_model.linked(plan_figure(view_model, budget)),
                     view_model.linked(return_figure(view_model, budget)), response_figure(view_model, budget)};
  section.listings = {view_model.linked(plan_listing(view_model, budget)),
                      view_model.linked(elasticity_listing(view_model, budget)),
                      view_model.linked(efficiency_listing(view_model, Measure::Conversions, budget))};
  if (outcome.has_value())
    section.listings.push_back(view_model.linked(efficiency_listing(view_model, Measure::Value, budget)));
}

int direction_of(const BudgetLine& line) {
  constexpr double negligible = 0.01;
  const double change = line.planned / line.today - 1;
  return std::abs(change) < negligible ? 0 : (change > 0 ? 1 : -1);
}

}  // namespace

std::string_view source_in_words(ElasticitySource source) {
  if (source == ElasticitySource::Assumed) return "assumed";
  return source == ElasticitySource::Given ? "given" : "estimated";
}

std::string assumption_in_words(const ViewModel& view_model, const Budget& budget) {
  if (!contains(budget.lines, ElasticitySource::Assumed, &BudgetLine::source)) return {};
  Names reversed;
  for (const double elasticity : doubted_elasticities) {
    const Budget other = assuming(budget, elasticity);
    for (std::size_t i = 0; i < other.lines.size(); ++i) {
      const std::string& name = view_model.name(other.lines[i].channel);
      const bool differs = direction_of(other.lines[i]) != direction_of(budget.lines[i]);
      if (differs && !contains(reversed, name)) reversed.push_back(name);
    }
  }
  const bool is_for_all =
      std::ranges::count(budget.lines, ElasticitySource::Assumed, &BudgetLine::source) == std::ssize(budget.lines);
  return fmt::format("{} that 10% more spend brings {:g}% more conversions; between {:g}% and {:g}%, {}.",
                     is_for_all ? "This assumes" : "Where the data do not say, this assumes",
                     10 * view_model.view.elasticity, 10 * doubted_elasticities.front(),
                     10 * doubted_elasticities.back(),
                     reversed.empty() ? "every channel moves the same way"
                                      : fmt::format("the advice on {} changes", quoted_list(reversed, 3)));
}

std::string commission_question(const ViewModel& view_model) {
  if (view_model.view.commission) return {};
  const ChannelCells row = *largest_commission(view_model.outcome, view_model.view);
  const double commission = cell_of(row.cells, SpendKind::OnConversions);
  return fmt::format("Is the commission of {:g} for {} {:g}% of the value, or {:g}%? The budget waits for the answer.",
                     commission, in_quotes(row.member.name), 100 * commission, commission);
}

std::vector<Action> commission_answers(const ViewModel& view_model) {
  if (view_model.view.commission) return {};
  const double commission =
      cell_of(largest_commission(view_model.outcome, view_model.view)->cells, SpendKind::OnConversions);
  const auto answer = [](std::string label, const char* key) {
    return Action{.label = std::move(label),
                  .help = "It is paid on the conversions in which the channel was the last touch.",
                  .changes = {{"commission", std::string(key)}}};
  };
  return {answer(fmt::format("{:g}% of the value", 100 * commission), "fraction"),
          answer(fmt::format("{:g}% of the value", commission), "percent"),
          answer(in_words(commission, NumberStyle::Money) + " for each conversion", "each")};
}

Section money_section(const ViewModel& view_model) {
  const bool is_asking = !view_model.view.commission;
  Section section{.title = "Money",
                  .controls = view_model.controls(money_controls(view_model)),
                  .is_waiting = !view_model.budget && !is_asking};
  if (view_model.budget) {
    add_plan(view_model, *view_model.budget, section);
  } else if (is_asking) {
    section.paragraphs = {
        "Answer under “Commission is”. It is paid on the conversions in which the channel was the last touch."};
  } else {
    section.paragraphs = {
        "Type each channel's spend here, or choose a table of it under “Spend” in the settings, to see what pays and "
        "how best to split a budget."};
  }
  return section;
}

}  // namespace assay::attribution
