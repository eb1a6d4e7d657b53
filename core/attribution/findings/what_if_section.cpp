#include "core/attribution/decisions/forecasts.h"
#include "core/attribution/decisions/spend.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

std::string assumption_of(Model model) {
  if (model == Model::Shapley) {
    return "Journeys go on without these channels, and convert as their other channels predict.";
  }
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
    add_bar(bars, {lost.value / view_model.total(), lost.low / view_model.total(), lost.high / view_model.total()});
    bars.inks.push_back(ink_of(model));
    assumptions.push_back(fmt::format("{}: {}", model_name(model), assumption_of(model)));
  }
  plot.series = {std::move(bars)};
  return {.id = "what-if",
          .title = fmt::format("Without {}", quoted_list(view_model.view.switched_off, 3)),
          .how_to_read = joined(assumptions, " "),
          .plot = std::move(plot),
          .width = FigureWidth::Full};
}

}  // namespace

Section what_if_section(const ViewModel& view_model) {
  const View& view = view_model.view;
  Section section{.title = "What if", .controls = view_model.controls({"off", "measure"})};
  if (!view.channel.empty() && !contains(view.switched_off, view.channel)) {
    Names more = view.switched_off;
    more.push_back(view.channel);
    section.actions.push_back({.label = fmt::format("Switch off {}", in_quotes(view.channel)),
                               .help = "The highlighted channel.",
                               .changes = {{"off", more}}});
  }
  if (view.switched_off.empty()) {
    section.paragraphs = {
        "No channel is switched off. With any set of them off, this shows what each model expects to lose."};
    section.is_waiting = true;
    return section;
  }

  std::vector<bool> off;
  for (const std::string& name : view_model.outcome.channels) off.push_back(contains(view.switched_off, name));
  const std::vector<Forecast> forecasts = forecasts_without(view_model.outcome, view_model.measure(), off);
  for (const auto& [model, lost] : forecasts) {
    section.key_figures.push_back({fmt::format("{}: {} lost", model_name(model), view_model.measure_name()), lost,
                                   view_model.amount_style(), assumption_of(model)});
  }
  if (const double saved = sum_over(spend_by_channel(view_model.outcome, view), off); saved > 0) {
    section.key_figures.push_back({"Spend saved", {saved}, NumberStyle::Money, "What these channels cost."});
  }
  section.paragraphs = {
      "These are the models' assumptions carried through, not measurements: people may find another "
      "way in. Only an experiment can tell."};
  if (view_model.outcome.shapley && !view_model.outcome.trusts_shapley()) {
    section.paragraphs.back() += " Shapley's model hardly predicts these journeys, so its figure says little.";
  }
  section.figures = {forecasts_figure(view_model, forecasts)};
  return section;
}

}  // namespace assay::attribution
