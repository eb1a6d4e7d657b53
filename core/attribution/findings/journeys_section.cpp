#include <utility>

#include "core/attribution/findings/sections.h"
#include "core/attribution/input/words.h"

namespace assay::attribution {
namespace {

Figure lengths_figure(const Outcome& outcome) {
  constexpr std::size_t most_bars = 10;
  TotalsList tallies = outcome.profile.by_length;
  tallies[most_bars - 1] = sum_of(std::span<const JourneyTotals>(tallies).subspan(most_bars - 1));
  tallies.resize(most_bars);
  std::size_t shown = tallies.size();
  while (shown > 1 && tallies[shown - 1].journeys() == 0) --shown;
  BarPlot plot{.value = {"Share of journeys", NumberStyle::Percent},
               .series = {{"Converted", spare_ink}},
               .category_title = "Touches",
               .horizontal = false};
  if (outcome.has_nulls()) plot.series.push_back({"Did not convert", neutral_ink});
  const JourneyTotals& total = outcome.profile.total;
  for (std::size_t i = 0; i < shown; ++i) {
    plot.categories.push_back(fmt::format("{}{}", i + 1, i + 1 == most_bars ? "+" : ""));
    plot.series.front().values.push_back(tallies[i].conversions / total.conversions);
    if (outcome.has_nulls()) plot.series.back().values.push_back(tallies[i].nulls / total.nulls);
  }
  return {
      .id = "lengths",
      .title = "Path lengths",
      .how_to_read = "Each colour adds up to 100%. The models can differ only on journeys with more than one touch.",
      .plot = std::move(plot)};
}

Figure days_figure(const Profile& profile) {
  BarPlot plot{.value = {"Converting journeys", NumberStyle::Count},
               .series = {{"Converted", spare_ink, profile.by_days}},
               .category_title = "Days from first touch",
               .horizontal = false};
  float from = 0;
  for (const float end : day_classes) plot.categories.push_back(fmt::format("{}–{}", std::exchange(from, end), end));
  plot.categories.push_back(fmt::format("{}+", from));
  while (plot.categories.size() > 1 && plot.series.front().values.back() == 0) {
    plot.categories.pop_back();
    plot.series.front().values.pop_back();
  }
  return {
      .id = "days",
      .title = "Time to convert",
      .how_to_read = "A lookback shorter than most of these would cut journeys short. The classes widen to the right.",
      .plot = std::move(plot)};
}

Figure maturity_figure(const ViewModel& view_model, const Maturity& maturity) {
  std::vector<std::size_t> channels = view_model.ranked();
  std::ranges::stable_partition(channels, [&](std::size_t channel) { return maturity.channels[channel].is_young; });
  channels = view_model.leading(channels, most_plotted);
  BarPlot plot{.categories = view_model.names(channels),
               .value = {"Conversions", NumberStyle::Count},
               .series = {{"So far", neutral_ink}, {"Once open journeys close", spare_ink}},
               .category_title = "Channel"};
  for (const std::size_t channel : channels) {
    plot.series[0].values.push_back(maturity.channels[channel].observed);
    add_bar(plot.series[1], maturity.channels[channel].matured);
  }
  return {
      .id = "maturity",
      .title = "Conversions still to come" + shown_of(channels.size(), maturity.channels.size()),
      .how_to_read = fmt::format("Projected from the delays seen, as if every journey were followed for {} days. Each "
                                 "conversion is shared equally among its channels.",
                                 in_words(maturity.horizon)),
      .plot = std::move(plot)};
}

Listing census_listing(const Outcome& outcome, const Settings& settings) {
  const Census& census = outcome.census;
  const JourneyTotals& total = outcome.profile.total;
  const std::vector<std::pair<std::string, double>> counts = {
      {"Users", census.users},
      {"Journeys with a touch", total.journeys()},
      {"Conversions with a touch", total.conversions},
      {"Conversions without a touch (unattributed)", outcome.unattributed.conversions},
      {"Distinct paths", outcome.profile.distinct_paths},
      {settings.exclude_open ? "Journeys still open, left out" : "Journeys still open, counted as not converting",
       census.open_journeys},
      {"Journeys ended by the inactivity gap", census.journeys_cut_by_gap},
      {"Non-converting journeys without a touch", census.journeys_without_touch},
      {"Touches before the lookback", census.touches_before_lookback},
      {"Touches dropped for another channel", census.touches_dropped},
      {"Touches merged as repeats", census.touches_merged},
      {"Rows outside the dates", census.rows_out_of_range},
      {"Rows without a user", census.rows_without_user},
      {"Rows without a time", census.rows_without_time},
      {"Rows without a channel or a conversion", census.rows_without_channel},
      {"Rows with a value but no conversion", census.rows_with_stray_value}};
  Listing listing{.title = "From rows to journeys",
                  .how_to_read = "What was built, and what the options and gaps in the data set aside.",
                  .headings = {{"What"}, {"Count", NumberStyle::Count}}};
  for (const auto& [what, count] : counts) {
    if (count > 0) listing.rows.push_back({what, count});
  }
  return listing;
}

Listing reach_listing(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  Listing listing{.title = "Reach of each channel",
                  .how_to_read =
                      "Touches are counted before any is merged or dropped. A journey counts for every channel "
                      "that it met.",
                  .headings = {{"Channel"},
                               {"Touches", NumberStyle::Count},
                               {"Journeys", NumberStyle::Count},
                               {"Conversions", NumberStyle::Count},
                               {"Rate", NumberStyle::Percent}}};
  if (!outcome.has_nulls()) listing.headings.resize(3);
  for (std::size_t channel = 0; channel < outcome.channels.size(); ++channel) {
    const JourneyTotals& met = outcome.profile.reached[channel];
    listing.rows.push_back({view_model.name(channel), outcome.profile.touches[channel], met.journeys(), met.conversions,
                            rate_interval(met.conversions, met.journeys())});
    listing.rows.back().resize(listing.headings.size());
  }
  return listing;
}

std::vector<Action> journey_actions(const Outcome& outcome, const Settings& settings) {
  std::vector<Action> actions;
  const auto offer = [&](const std::string& label, const std::string& help, const Values& changes) {
    actions.push_back({.label = label, .help = help, .kind = ActionKind::Rerun, .changes = changes});
  };
  if (outcome.census.open_journeys > 0) {
    offer(settings.exclude_open ? "Count open journeys" : "Exclude open journeys",
          "They were touched near the log's end, and may yet convert.", {{"exclude-open", !settings.exclude_open}});
  }
  if (!settings.merge_repeats && outcome.profile.mean_length > 1) {
    offer("Merge repeats", "Runs again, counting a run of touches by one channel as one.", {{"merge-repeats", true}});
  }
  const auto direct = std::ranges::find_if(outcome.channels, means_direct);
  if (direct != outcome.channels.end() && settings.drop.empty()) {
    offer(fmt::format("Drop {} unless alone", in_quotes(*direct)),
          "Runs again without it in every journey that has another channel.", {{"drop", *direct}});
  }
  return actions;
}

}  // namespace

std::string youth_in_words(const ViewModel& view_model) {
  Names young;
  double observed = 0;
  double matured = 0;
  for (const std::size_t channel : view_model.ranked()) {
    if (!view_model.outcome.is_young(channel)) continue;
    young.push_back(view_model.name(channel));
    observed += view_model.outcome.maturity.channels[channel].observed;
    matured += view_model.outcome.maturity.channels[channel].matured.value;
  }
  if (young.empty()) return {};
  constexpr double fewest_to_project = 5;
  const std::string prospect =
      observed < fewest_to_project
          ? ""
          : fmt::format(": their conversions should grow about {:.1f}-fold", matured / observed);
  return fmt::format("The journeys of {} are too young to judge{}.", quoted_list(young, 3), prospect);
}

Section journeys_section(const ViewModel& view_model) {
  const Outcome& outcome = view_model.outcome;
  const Profile& profile = outcome.profile;
  Section section{
      .title = "Journeys",
      .key_figures = {{"Journeys", {profile.total.journeys()}, NumberStyle::Count, "With at least one touch."},
                      {"Touches per journey", {profile.mean_length}, NumberStyle::Plain, "On average."},
                      {"Conversions with several channels",
                       {sum_of(profile.parts.opens) / profile.total.conversions},
                       NumberStyle::Percent,
                       "Only these leave any credit to divide between channels."}},
      .actions = journey_actions(outcome, view_model.settings)};
  add_funnel(view_model, section);
  if (!outcome.maturity.channels.empty())
    section.figures.push_back(view_model.linked(maturity_figure(view_model, outcome.maturity)));
  section.figures.push_back(lengths_figure(outcome));
  append(section.listings,
         {census_listing(outcome, view_model.settings), view_model.linked(reach_listing(view_model))});
  if (!profile.by_days.empty()) {
    section.key_figures.push_back(
        {"Median days to convert", {profile.median_days}, NumberStyle::Plain, "From the first touch."});
    section.figures.push_back(days_figure(profile));
  }
  return section;
}

}  // namespace assay::attribution
