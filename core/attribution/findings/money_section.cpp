#include "core/attribution/decisions/spend.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

/// The channels with spend.
struct Budget {
  std::vector<double> spend;      ///< by channel
  std::vector<std::size_t> paid;  ///< the dearest first
};

Estimate efficiency(const ModelCredit& model, Measure measure, std::size_t channel, const Budget& budget) {
  const Estimate credit = model.amount(measure, channel);
  return measure == Measure::Value ? return_on_spend(budget.spend[channel], credit)
                                   : cost_per_conversion(budget.spend[channel], credit);
}

Axis efficiency_axis(Measure measure) {
  return measure == Measure::Value ? Axis{"Return on spend (value per unit spent)", NumberStyle::Plain}
                                   : Axis{"Cost per conversion", NumberStyle::Money};
}

Figure efficiency_figure(const ViewModel& view_model, const Budget& budget) {
  const Measure measure = view_model.outcome.has_value() ? Measure::Value : Measure::Conversions;
  const auto channels = view_model.leading(budget.paid, 8);
  BarPlot plot{
      .categories = view_model.names(channels), .value = efficiency_axis(measure), .category_title = "Channel"};
  for (const ModelCredit* model : view_model.compared_models()) {
    BarSeries& bars = plot.series.emplace_back(BarSeries{model_name(model->model), ink_of(model->model)});
    for (const std::size_t channel : channels) add_bar(bars, efficiency(*model, measure, channel, budget));
  }
  return {.id = "efficiency",
          .title = measure == Measure::Value ? "Return on spend" : "Cost per conversion",
          .how_to_read =
              (measure == Measure::Value
                   ? "Credited value for each unit spent. Below 1, a channel costs more than it is credited with."
                   : "Spend for each credited conversion: shorter is better. A channel without credit has no bar.") +
              shown_of(channels.size(), budget.paid.size(), "dearest"),
          .plot = std::move(plot)};
}

Listing efficiency_listing(const ViewModel& view_model, Measure measure, const Budget& budget) {
  const Axis axis = efficiency_axis(measure);
  Listing listing{.title = axis.title + " under every model",
                  .how_to_read = "Brackets hold 95% intervals. A dash is a channel with no credit to divide by.",
                  .headings = {{"Channel"}}};
  if (measure == Measure::Value) listing.how_to_read = "Of value, not of profit. Brackets hold 95% intervals.";
  const std::vector<const ModelCredit*> models = view_model.listed_models();
  for (const ModelCredit* model : models) listing.headings.push_back({model_name(model->model), axis.style});
  for (const std::size_t channel : budget.paid) {
    std::vector<Cell>& row = listing.rows.emplace_back(1, view_model.name(channel));
    for (const ModelCredit* model : models) row.emplace_back(efficiency(*model, measure, channel, budget));
  }
  return listing;
}

/// By channel: today's total, divided among the paid channels in proportion to the main model's credit.
std::vector<double> split_by_credit(const ViewModel& view_model, const Budget& budget) {
  std::vector<double> credit(budget.spend.size());
  for (const std::size_t channel : budget.paid) {
    credit[channel] = std::max(0.0, view_model.main_model().credit.channels[view_model.measure()][channel]);
  }
  std::vector<double> split = shares_among(credit);
  const double total = sum_of(budget.spend);
  for (double& share : split) share *= total;
  return split;
}

/// The rule only divides today's total, so it can favour a channel that is merely the least bad.
void warn_of_losses(const ViewModel& view_model, const Budget& budget, std::span<const double> split,
                    Section& section) {
  Names losing;
  for (const std::size_t channel : budget.paid) {
    const double returned = efficiency(view_model.main_model(), Measure::Value, channel, budget).value;
    if (split[channel] > 1.001 * budget.spend[channel] && returned < 1) {
      losing.push_back(fmt::format("{} ({} per unit spent)", in_quotes(view_model.name(channel)), in_words(returned)));
    }
  }
  if (losing.empty()) return;
  section.paragraphs.push_back(fmt::format(
      "The rule of thumb moves money to {}, which return{} less than {}. It only divides today's total: spending less "
      "may be better.",
      list_in_words(losing, 3), losing.size() == 1 ? "s" : "", losing.size() == 1 ? "it costs" : "they cost"));
}

void add_split(const ViewModel& view_model, const Budget& budget, Section& section) {
  const std::vector<double> split = split_by_credit(view_model, budget);
  if (view_model.outcome.has_value()) warn_of_losses(view_model, budget, split, section);
  const Model model = view_model.main_model().model;
  const std::string title = fmt::format("Budget by {} credit: a rule of thumb", model_name(model));
  const std::string warning =
      "Today's total, divided among the channels with spend in proportion to their credit. It ignores diminishing "
      "returns, and that credit itself follows spend: move in small steps, and test.";

  const auto channels = view_model.leading(budget.paid, 10);
  BarPlot plot{.categories = view_model.names(channels),
               .value = {"Spend", NumberStyle::Money},
               .series = {{"Today", neutral_ink}, {"By credit", model == Model::Last ? spare_ink : ink_of(model)}},
               .category_title = "Channel"};
  for (const std::size_t channel : channels) {
    plot.series[0].values.push_back(budget.spend[channel]);
    plot.series[1].values.push_back(split[channel]);
  }
  section.figures.push_back(view_model.linked(Figure{"budget", title, warning, std::move(plot)}));

  Listing listing{.title = title,
                  .how_to_read = warning,
                  .headings = {{"Channel"},
                               {"Today", NumberStyle::Money},
                               {"By credit", NumberStyle::Money},
                               {"Change", NumberStyle::Signed}}};
  for (const std::size_t channel : budget.paid) {
    listing.rows.push_back(
        {view_model.name(channel), budget.spend[channel], split[channel], split[channel] - budget.spend[channel]});
  }
  section.listings.push_back(view_model.linked(std::move(listing)));
}

bool has_amount(const View& view, SpendKind kind) {
  const auto column = static_cast<std::size_t>(kind);
  return std::ranges::any_of(view.spend,
                             [&](const auto& row) { return row.second.size() > column && row.second[column] > 0; });
}

std::string_view commission_in_words(Commission commission) {
  if (commission == Commission::PerConversion) return "an amount per conversion";
  return commission == Commission::PercentOfValue ? "a percentage of value" : "a fraction of value";
}

std::string spend_in_words(const ViewModel& view_model, const Budget& budget) {
  std::string text = fmt::format("{} was spent on {}.", in_words(sum_of(budget.spend), NumberStyle::Money),
                                 counted(budget.paid.size(), "channel"));
  if (has_amount(view_model.view, SpendKind::OnConversions)) {
    text += fmt::format(" Commission is taken as {}, where the channel was the last touch.",
                        commission_in_words(*view_model.view.commission));
  }
  if (has_amount(view_model.view, SpendKind::PerTouch) && !view_model.outcome.has_nulls()) {
    text += " The data hold only converting journeys, so a cost per touch misses most of the spend.";
  }
  return text;
}

}  // namespace

Section money_section(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Budget budget{.spend = spend_by_channel(outcome, view_model.view)};
  budget.paid = in_descending_order(budget.spend);
  std::erase_if(budget.paid, [&](std::size_t channel) { return budget.spend[channel] == 0; });

  Names controls = {"spend"};
  if (has_amount(view_model.view, SpendKind::OnConversions)) controls.emplace_back("commission");
  if (!budget.paid.empty()) controls.insert(controls.end(), {"measure", "model"});
  Section section{.title = "Money", .controls = view_model.controls(controls)};
  if (budget.paid.empty()) {
    section.paragraphs = {
        "No spend has been entered. With each channel's total, cost per touch or commission, this shows "
        "cost per conversion and return on spend under each model."};
    section.is_waiting = true;
    return section;
  }

  section.paragraphs = {spend_in_words(view_model, budget)};
  section.figures.push_back(view_model.linked(efficiency_figure(view_model, budget)));
  section.listings.push_back(view_model.linked(efficiency_listing(view_model, Measure::Conversions, budget)));
  if (outcome.has_value())
    section.listings.push_back(view_model.linked(efficiency_listing(view_model, Measure::Value, budget)));
  add_split(view_model, budget, section);
  return section;
}

}  // namespace assay::attribution
