#include "core/attribution/decisions/forecasts.h"
#include "core/attribution/decisions/spend.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

std::string assumption_of(Model model) {
  if (model == Model::Shapley) {
    return "Journeys go on without these channels, and convert as their other channels predict.";
  }
  if (model == Model::Calibrated) return "What these channels are credited with, after the lift tests, is lost.";
  if (model == Model::Markov) return "Every journey that reaches one of these channels stops there: the worst case.";
  return "What these channels closed is lost, and nothing else.";
}

Figure forecasts_figure(const ViewModel& view_model, const std::vector<Forecast>& forecasts) {
  BarPlot plot{.value = {fmt::format("Share of {} lost", view_model.measure_name()), NumberStyle::Percent, {}, 1.0},
               .category_title = "Model"};
  BarSeries bars{.name = "Lost"};
  Names assumptions;
  for (const auto& [model, lost] : forecasts) {
    plot.categories.push_back(model_name(model));
    add_bar(bars, scaled(lost, 1 / view_model.total()));
    bars.inks.push_back(ink_of(model));
    assumptions.push_back(fmt::format("{}: {}", model_name(model), assumption_of(model)));
  }
  plot.series = {std::move(bars)};
  return {.id = "what-if",
          .title = fmt::format("Without {}", quoted_list(view_model.view.switched_off, 3)),
          .how_to_read = joined(assumptions, " "),
          .plot = std::move(plot)};
}

/// Without Shapley's where it says nothing: its model predicts nothing, or holds these channels at its floor of zero.
std::vector<Forecast> telling_forecasts(const ViewModel& view_model, const std::vector<bool>& off, Section& section) {
  std::vector<Forecast> forecasts = forecasts_without(view_model.outcome, view_model.measure(), off);
  if (view_model.outcome.shapley) {
    const Estimate& lost = forecasts.front().lost;
    const bool is_at_floor = lost.value == 0 && !(lost.high > 0);
    if (is_at_floor && view_model.outcome.trusts_shapley()) {
      section.paragraphs.emplace_back("Journeys with what you would stop convert no better than those without it.");
    }
    if (is_at_floor || !view_model.outcome.trusts_shapley()) forecasts.erase(forecasts.begin());
  }
  if (!view_model.calibration) return forecasts;
  const ModelCredit& calibrated = view_model.calibration->model;
  Estimate lost{sum_over(calibrated.credit.channels[view_model.measure()], off)};
  if (std::ranges::count(off, true) == 1) {
    lost = view_model.amount(calibrated, static_cast<std::size_t>(std::ranges::find(off, true) - off.begin()));
  }
  forecasts.insert(forecasts.begin(), {Model::Calibrated, lost});
  return forecasts;
}

}  // namespace

void add_what_if(const ViewModel& view_model, Section& section) {
  const View& view = view_model.view;
  append(section.controls, view_model.controls({"off"}));
  if (view.switched_off.empty()) return;
  append(section.controls, view_model.controls({"measure"}));

  std::vector<bool> off;
  for (const std::string& name : view_model.outcome.channels) off.push_back(contains(view.switched_off, name));
  const std::vector<Forecast> forecasts = telling_forecasts(view_model, off, section);
  for (const auto& [model, lost] : forecasts) {
    section.key_figures.push_back({fmt::format("{}: {} lost", model_name(model), view_model.measure_name()), lost,
                                   view_model.amount_style(), assumption_of(model)});
  }
  if (const double saved = sum_over(spend_by_channel(view_model.outcome, view), off); saved > 0) {
    section.key_figures.push_back({"Spend saved", {saved}, NumberStyle::Money, "What these channels cost."});
  }
  section.figures.insert(section.figures.begin(), forecasts_figure(view_model, forecasts));
}

}  // namespace assay::attribution
