#include "core/attribution/decisions/spend.h"
#include "core/attribution/findings/sections.h"
#include "core/attribution/judging/bootstrap.h"
#include "core/attribution/models/removal.h"

namespace assay::attribution {
namespace {

struct Forecast {
  Model model;
  Estimate lost;
  const char* assumption;
};

Forecast shapley_forecast(const Scene& scene, const ShapleyOutcome& shapley, const std::vector<bool>& off) {
  const Measure measure = scene.measure();
  const Sequences& sets = shapley.design.sets;
  std::vector<double> fitted;
  for (std::size_t set = 0; set < sets.size(); ++set) fitted.push_back(shapley.response.chance(sets[set]));
  ByMeasure<std::vector<double>> converted = shapley.converted;
  const auto lost_under = [&](const Response& response) {
    // A resample's conversions differ too, as its chances do.
    for (std::size_t set = 0; set < sets.size(); ++set) {
      converted[measure][set] = shapley.converted[measure][set] * share_of(response.chance(sets[set]), fitted[set]);
    }
    return expected_loss(shapley.design, converted, response, off)[measure];
  };
  std::vector<double> replicates;
  for (const Response& response : shapley.resampled) replicates.push_back(lost_under(response));
  Estimate lost = bootstrap_interval(lost_under(shapley.response), std::move(replicates));
  if (!shapley.paired_skill) lost.low = std::max(lost.low, 0.0);
  lost.high = std::min(lost.high, scene.total());
  return {Model::Shapley, lost, "Journeys go on without these channels, and convert as their other channels predict."};
}

Forecast markov_forecast(const Scene& scene, const MarkovOutcome& markov, const std::vector<bool>& off) {
  Estimate lost{loss_without(markov.chain, off)[scene.measure()]};
  if (std::ranges::count(off, true) == 1) {
    const auto channel = static_cast<std::size_t>(std::find(off.begin(), off.end(), true) - off.begin());
    const Estimate effect = markov.removal_bounds[scene.measure()].around(0, channel);
    lost = {lost.value, effect.low * scene.total(), effect.high * scene.total()};
  }
  return {Model::Markov, lost, "Every journey that reaches one of these channels stops there: the worst case."};
}

double sum_over(std::span<const double> amounts, const std::vector<bool>& off) {
  double sum = 0;
  for (std::size_t channel = 0; channel < amounts.size(); ++channel) sum += off[channel] ? amounts[channel] : 0;
  return sum;
}

std::vector<Forecast> forecasts_without(const Scene& scene, const std::vector<bool>& off) {
  const Outcome& outcome = scene.outcome();
  std::vector<Forecast> forecasts;
  if (outcome.shapley) forecasts.push_back(shapley_forecast(scene, *outcome.shapley, off));
  if (outcome.markov) forecasts.push_back(markov_forecast(scene, *outcome.markov, off));
  forecasts.push_back({Model::Last,
                       {sum_over(outcome.last_touch.channels[scene.measure()], off)},
                       "What these channels closed is lost, and nothing else."});
  return forecasts;
}

Figure forecasts_figure(const Scene& scene, const std::vector<Forecast>& forecasts) {
  BarPlot plot{.value = {fmt::format("Share of {} lost", scene.measure_name()), NumberStyle::Percent, {}, 1.0},
               .category_title = "Model"};
  BarSeries bars{.name = "Lost"};
  std::string assumptions;
  for (const auto& [model, lost, assumption] : forecasts) {
    plot.categories.push_back(model_name(model));
    add_bar(bars, {lost.value / scene.total(), lost.low / scene.total(), lost.high / scene.total()});
    bars.inks.push_back(ink_of(model));
    assumptions += fmt::format("{}{}: {}", assumptions.empty() ? "" : " ", model_name(model), assumption);
  }
  plot.series = {std::move(bars)};
  return {.id = "what-if",
          .title = fmt::format("Without {}", quoted_list(scene.view().switched_off, 3)),
          .how_to_read = std::move(assumptions),
          .plot = std::move(plot),
          .wide = true};
}

}  // namespace

Section what_if_section(const Scene& scene) {
  const View& view = scene.view();
  Section section{.title = "What if", .controls = scene.controls({"off", "measure"})};
  if (!view.channel.empty() && std::ranges::count(view.switched_off, view.channel) == 0) {
    Names more = view.switched_off;
    more.push_back(view.channel);
    section.actions.push_back({.label = fmt::format("Switch off {}", in_quotes(view.channel)),
                               .help = "The highlighted channel.",
                               .changes = {{"off", more}}});
  }
  if (view.switched_off.empty()) {
    section.paragraphs = {
        "No channel is switched off. With any set of them off, this shows what each model expects to lose."};
    return section;
  }

  std::vector<bool> off;
  for (const std::string& name : scene.outcome().channels)
    off.push_back(std::ranges::count(view.switched_off, name) > 0);
  const std::vector<Forecast> forecasts = forecasts_without(scene, off);
  for (const auto& [model, lost, assumption] : forecasts) {
    section.key_figures.push_back(
        {fmt::format("{}: {} lost", model_name(model), scene.measure_name()), lost, scene.amount_style(), assumption});
  }
  if (const double saved = sum_over(spend_by_channel(scene.outcome(), view), off); saved > 0) {
    section.key_figures.push_back({"Spend saved", {saved}, NumberStyle::Money, "What these channels cost."});
  }
  section.paragraphs = {
      "These are the models' assumptions carried through, not measurements: people may find another "
      "way in. Only an experiment can tell."};
  if (scene.outcome().shapley && !scene.trusts_shapley()) {
    section.paragraphs.back() += " Shapley's model hardly predicts these journeys, so its figure says little.";
  }
  section.figures = {forecasts_figure(scene, forecasts)};
  return section;
}

}  // namespace assay::attribution
