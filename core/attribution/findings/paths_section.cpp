#include "core/attribution/findings/sections.h"

namespace assay::attribution {
namespace {

/// The top paths, or those among them that pass through the highlighted channel.
struct TopPaths {
  std::vector<std::size_t> places;
  std::string title = "Top paths";
};

TopPaths top_paths_of(const Scene& scene) {
  const Sequences& paths = scene.outcome().profile.top_paths;
  const auto is_highlighted = [&](Channel channel) { return scene.name(channel) == scene.view().channel; };
  TopPaths all;
  TopPaths through{.title = fmt::format("Top paths through {}", in_quotes(scene.view().channel))};
  for (std::size_t i = 0; i < paths.size(); ++i) {
    all.places.push_back(i);
    if (std::ranges::any_of(paths[i], is_highlighted)) through.places.push_back(i);
  }
  TopPaths& top = through.places.empty() ? all : through;
  top.places.resize(std::min<std::size_t>(top.places.size(), 25));
  return top;
}

std::string path_label(const Outcome& outcome, std::size_t place) {
  constexpr std::size_t most_runs = 12;
  const Path path = outcome.profile.top_paths[place];
  std::size_t runs = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (path[i] == path[i - 1] || ++runs < most_runs) continue;
    return fmt::format("{} > … ({} touches)", path_in_words(path.first(i), outcome.channels), path.size());
  }
  return path_in_words(path, outcome.channels);
}

Figure top_paths_figure(const Scene& scene, const TopPaths& top) {
  const Outcome& outcome = scene.outcome();
  BarPlot plot{.value = outcome.has_nulls() ? Axis{"Conversion rate", NumberStyle::Percent}
                                            : Axis{"Conversions", NumberStyle::Count},
               .category_title = "Path"};
  BarSeries bars{.name = plot.value.title};
  for (const std::size_t place : std::span(top.places).first(std::min<std::size_t>(top.places.size(), 10))) {
    const Tally& tally = outcome.profile.top_tallies[place];
    plot.categories.push_back(path_label(outcome, place));
    add_bar(bars,
            outcome.has_nulls() ? rate_interval(tally.conversions, tally.journeys()) : Estimate{tally.conversions});
    const Path path = outcome.profile.top_paths[place];
    bars.inks.push_back(path.empty() ? neutral_ink : ink_of(path.back()));
  }
  plot.series = {std::move(bars)};
  return {.id = "top-paths",
          .title = top.title,
          .how_to_read = "The paths with the most conversions, from the top, in the colour of their last touch.",
          .plot = std::move(plot)};
}

Listing top_paths_listing(const Scene& scene, const TopPaths& top) {
  const Outcome& outcome = scene.outcome();
  Listing listing{
      .title = top.title,
      .how_to_read =
          "The paths with the most conversions. Being picked for that flatters the rate of a path with few journeys.",
      .headings = {{"Path"}, {"Conversions", NumberStyle::Count}}};
  if (outcome.has_nulls()) {
    listing.headings.insert(listing.headings.end(), {{"Journeys", NumberStyle::Count}, {"Rate", NumberStyle::Percent}});
  }
  if (outcome.has_value()) listing.headings.push_back({"Value", NumberStyle::Money});
  for (const std::size_t place : top.places) {
    const Tally& tally = outcome.profile.top_tallies[place];
    std::vector<Cell> row = {path_label(outcome, place), tally.conversions};
    if (outcome.has_nulls())
      row.insert(row.end(), {tally.journeys(), rate_interval(tally.conversions, tally.journeys())});
    if (outcome.has_value()) row.emplace_back(tally.value);
    listing.rows.push_back(std::move(row));
  }
  return listing;
}

Figure parts_figure(const Scene& scene) {
  const Parts& parts = scene.outcome().profile.parts;
  const auto all_parts = [&](std::size_t i) {
    return parts.opens[i] + parts.assists[i] + parts.closes[i] + parts.alone[i];
  };
  const auto channels = scene.leading(in_descending_order(parts.alone.size(), all_parts), 10);
  BarPlot plot{.categories = scene.names(channels),
               .value = {"Conversions", NumberStyle::Count},
               .category_title = "Channel",
               .layout = BarLayout::Stacked};
  const auto add_part = [&](const std::string& name, Ink ink, const std::vector<double>& counts) {
    BarSeries& bars = plot.series.emplace_back(BarSeries{name, ink});
    for (const std::size_t channel : channels) bars.values.push_back(counts[channel]);
  };
  add_part("Opens", 2, parts.opens);
  add_part("Assists", 1, parts.assists);
  add_part("Closes", 0, parts.closes);
  add_part("Alone", neutral_ink, parts.alone);
  return {.id = "parts",
          .title = "Which channels open, assist and close",
          .how_to_read =
              "Conversions in which the channel came first, in between or last among several, or was the "
              "only one. It can play more than one part in a journey." +
              shown_of(channels.size(), parts.alone.size()),
          .plot = std::move(plot)};
}

std::string pair_name(const Scene& scene, const Synergy& synergy) {
  return fmt::format("{} + {}", scene.name(synergy.pair.first), scene.name(synergy.pair.second));
}

/// The excess in standard errors, judged by the side of its interval that faces zero.
double strength_of(const Synergy& synergy) {
  const Estimate excess = synergy.excess();
  return z_95 * share_of(excess.value, excess.value > 0 ? excess.value - excess.low : excess.high - excess.value);
}

Figure synergy_figure(const Scene& scene, std::vector<Synergy> pairs) {
  const auto lacks_highlight = [&](const Synergy& each) {
    return scene.name(each.pair.first) != scene.view().channel && scene.name(each.pair.second) != scene.view().channel;
  };
  if (!std::ranges::all_of(pairs, lacks_highlight)) std::erase_if(pairs, lacks_highlight);
  auto shown = in_descending_order(pairs.size(), [&](std::size_t i) { return strength_of(pairs[i]); });
  constexpr std::ptrdiff_t at_each_end = 5;
  if (std::ssize(shown) > 2 * at_each_end) shown.erase(shown.begin() + at_each_end, shown.end() - at_each_end);

  BarPlot plot{.value = {"Observed less expected conversion rate", NumberStyle::Points}, .category_title = "Pair"};
  BarSeries bars{.name = "Excess"};
  for (const std::size_t i :
       in_descending_order(shown.size(), [&](std::size_t j) { return pairs[shown[j]].excess().value; })) {
    const Estimate excess = pairs[shown[i]].excess();
    plot.categories.push_back(pair_name(scene, pairs[shown[i]]));
    add_bar(bars, excess);
    bars.inks.push_back(excess.low > 0 ? gain_ink : excess.high < 0 ? loss_ink : neutral_ink);
  }
  plot.series = {std::move(bars)};
  return {.id = "pairs",
          .title = "Pairs that convert better or worse together",
          .how_to_read =
              "Journeys with both channels, against what their separate effects predict. Grey pairs may be "
              "chance, and so may one coloured pair in twenty. A channel that does harm on its own also "
              "drags its pairs to the left.",
          .plot = std::move(plot),
          .wide = true};
}

std::string synergy_verdict(const Scene& scene, const std::vector<Synergy>& pairs) {
  const double bar = normal_quantile(1 - 0.025 / static_cast<double>(pairs.size()));
  Names better;
  Names worse;
  for (const std::size_t i :
       in_descending_order(pairs.size(), [&](std::size_t j) { return std::abs(strength_of(pairs[j])); })) {
    const double strength = strength_of(pairs[i]);
    if (std::abs(strength) > bar) (strength > 0 ? better : worse).push_back(pair_name(scene, pairs[i]));
  }
  const std::string allowing = fmt::format("Allowing for the {} examined", counted(pairs.size(), "pair"));
  if (better.empty() && worse.empty())
    return allowing + ", none converts clearly better or worse than its channels predict.";
  if (better.empty() && pairs.size() > 3 && 2 * worse.size() > pairs.size()) {
    return "Most pairs convert worse than their channels predict. That points to longer journeys converting less, "
           "rather than to any one pair.";
  }
  const auto clause = [](const Names& names, std::string_view how) {
    return fmt::format("{} convert{} clearly {} together", names.empty() ? "none" : quoted_list(names, 3),
                       names.size() > 1 ? "" : "s", how);
  };
  return fmt::format("{}, {}; {}.", allowing, clause(better, "better"), clause(worse, "worse"));
}

void add_synergy(const Scene& scene, const ShapleyOutcome& shapley, Section& section) {
  section.paragraphs.push_back(synergy_verdict(scene, shapley.synergies));
  section.figures.push_back(synergy_figure(scene, shapley.synergies));
  if (shapley.paired_skill) {
    section.paragraphs.push_back(fmt::format(
        "With pair terms, Shapley predicts held-out journeys {}: it saves {} of the log loss, against {} without.",
        shapley.pair_gain.low > 0    ? "better"
        : shapley.pair_gain.high < 0 ? "worse"
                                     : "about as well",
        in_words(shapley.paired_skill->gain.value, NumberStyle::Percent),
        in_words(shapley.skill.gain.value, NumberStyle::Percent)));
  }
  section.actions.push_back({.label = shapley.paired_skill ? "Run without pair terms" : "Try pair terms in Shapley",
                             .help = "Pair terms let two channels help or hinder each other. Their fit on held-out "
                                     "journeys is shown beside the default's.",
                             .kind = ActionKind::Rerun,
                             .changes = {{"pair-terms", !shapley.paired_skill}}});
}

}  // namespace

Section paths_section(const Scene& scene) {
  const TopPaths top = top_paths_of(scene);
  Section section{.title = "Paths",
                  .figures = {top_paths_figure(scene, top), scene.linked(parts_figure(scene))},
                  .listings = {top_paths_listing(scene, top)}};
  const auto& shapley = scene.outcome().shapley;
  if (shapley && !shapley->synergies.empty()) add_synergy(scene, *shapley, section);
  return section;
}

}  // namespace assay::attribution
