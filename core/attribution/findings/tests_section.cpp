#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

std::vector<std::size_t> tested_channels(const Calibration& calibration) {
  std::vector<std::size_t> channels;
  for (std::size_t channel = 0; channel < calibration.tested.size(); ++channel) {
    if (!is_blank(calibration.tested[channel].value)) channels.push_back(channel);
  }
  return channels;
}

Figure tests_figure(const ViewModel& view_model, const Calibration& calibration) {
  const std::vector<std::size_t> tested = tested_channels(calibration);
  const std::vector<std::size_t> channels = view_model.leading(tested, most_plotted);
  BarPlot plot{.categories = view_model.names(channels),
               .value = {"Conversions", NumberStyle::Count},
               .series = {{model_name(calibration.base), ink_of(calibration.base)},
                          {"Lift test", spare_ink},
                          {model_name(Model::Calibrated), ink_of(Model::Calibrated)}},
               .category_title = "Channel"};
  for (const std::size_t channel : channels) {
    add_bar(plot.series[0], view_model.credit_under(calibration.base).amount(Measure::Conversions, channel));
    add_bar(plot.series[1], calibration.tested[channel]);
    add_bar(plot.series[2], calibration.model.amount(Measure::Conversions, channel));
  }
  return {
      .id = "tests",
      .title =
          "What the paths say, and what the tests found" + shown_of(channels.size(), tested.size(), "tested channel"),
      .how_to_read =
          "The calibrated credit lies between the two, nearer to the one that is surer. Whiskers are 95% intervals.",
      .plot = std::move(plot)};
}

Figure doubt_figure(const ViewModel& view_model) {
  const std::vector<std::size_t> channels = view_model.plotted();
  BarPlot plot{.categories = view_model.names(channels),
               .value = {fmt::format("Credited {}", view_model.measure_name()), view_model.amount_style()},
               .series = {{"Backed by a test", spare_ink}, {"From paths alone", neutral_ink}},
               .category_title = "Channel",
               .layout = BarLayout::Stacked};
  for (const std::size_t channel : channels) {
    const bool is_tested =
        view_model.view.model == Model::Calibrated && !is_blank(view_model.calibration->tested[channel].value);
    const double credit = view_model.amount(view_model.main_model(), channel).value;
    plot.series[0].values.push_back(is_tested ? credit : 0);
    plot.series[1].values.push_back(is_tested ? 0 : credit);
  }
  if (view_model.view.model != Model::Calibrated) plot.series.erase(plot.series.begin());
  return {.id = "untested",
          .title = "Credit that no test has checked" + shown_of(channels.size(), view_model.ranked().size()),
          .how_to_read = "Paths cannot tell a channel that brings buyers from one that follows them. Only a test can.",
          .plot = std::move(plot)};
}

std::string next_test_in_words(const ViewModel& view_model, std::size_t channel) {
  const bool counts_money = view_model.budget && view_model.budget->counts_money;
  return fmt::format("Test {} next, by holding it back from a random group: {}.", in_quotes(view_model.name(channel)),
                     counts_money ? "the most money hangs on whether it pays" : "it has the most credit in doubt");
}

void warn_of_excess(const ViewModel& view_model, const Calibration& calibration, Section& section) {
  for (const std::size_t channel : tested_channels(calibration)) {
    const double met = view_model.outcome.profile.reached[channel].conversions;
    if (calibration.tested[channel].low <= met) continue;
    section.paragraphs.push_back(fmt::format(
        "The test of {} found more than the {} conversions that met it here, so its credit stops at those. Check that "
        "the test covers the same period.",
        in_quotes(view_model.name(channel)), in_words(met, NumberStyle::Count)));
  }
}

void add_typed_tests(const ViewModel& view_model, Section& section) {
  const View& view = view_model.view;
  section.actions.push_back({.label = view.shows_lifts ? "Done" : "Enter lift tests",
                             .help = "A table of tests, or an uplift analysis, can also be chosen in the settings.",
                             .changes = {{"show-lifts", !view.shows_lifts}}});
  if (view.shows_lifts) section.controls.insert(section.controls.begin(), view_model.control("lifts"));
  for (const auto& [name, cells] : view.lifts) {
    if (cell_of(cells, 0) == 0 || cell_of(cells, 1) > 0) continue;
    section.paragraphs.push_back(fmt::format("The test of {} counts once it has a “give or take”.", in_quotes(name)));
  }
}

}  // namespace

std::string calibration_in_words(const ViewModel& view_model) {
  if (view_model.view.model != Model::Calibrated) return {};
  const Calibration& calibration = *view_model.calibration;
  const std::vector<double>& before = view_model.credit_under(calibration.base).credit.channels.conversions;
  const std::vector<double>& after = calibration.model.credit.channels.conversions;
  const std::size_t moved = std::ranges::max(tested_channels(calibration), {}, [&](std::size_t channel) {
    return std::abs(after[channel] - before[channel]);
  });
  return fmt::format("A lift test moves {} from {} conversions to {}.", in_quotes(view_model.name(moved)),
                     in_words(before[moved], NumberStyle::Count),
                     in_words(calibration.model.amount(Measure::Conversions, moved), NumberStyle::Count));
}

Section tests_section(const ViewModel& view_model) {
  Section section{.title = "Tests"};
  if (const std::optional<std::size_t> channel = view_model.next_test()) {
    section.paragraphs.push_back(next_test_in_words(view_model, *channel));
  }
  if (view_model.calibration) {
    section.figures.push_back(view_model.linked(tests_figure(view_model, *view_model.calibration)));
    warn_of_excess(view_model, *view_model.calibration, section);
  }
  section.figures.push_back(view_model.linked(doubt_figure(view_model)));
  add_what_if(view_model, section);
  add_typed_tests(view_model, section);
  return section;
}

}  // namespace assay::attribution
