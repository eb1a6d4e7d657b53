#include "core/attribution/findings/sections.h"
#include "core/attribution/input/channels.h"

namespace assay::attribution {
namespace {

/// The top paths, or those among them that pass through the highlighted channel.
struct TopPaths {
  std::vector<std::size_t> places;
  std::string title = "Top paths";
};

TopPaths top_paths_of(const ViewModel& view_model) {
  constexpr std::size_t most_listed = 25;
  const Sequences& paths = view_model.outcome.profile.top_paths;
  const auto is_highlighted = [&](Channel channel) { return view_model.name(channel) == view_model.view.channel; };
  TopPaths all;
  TopPaths through{.title = fmt::format("Top paths through {}", in_quotes(view_model.view.channel))};
  for (std::size_t i = 0; i < paths.size(); ++i) {
    all.places.push_back(i);
    if (std::ranges::any_of(paths[i], is_highlighted)) through.places.push_back(i);
  }
  TopPaths& top = through.places.empty() ? all : through;
  top.places.resize(std::min(top.places.size(), most_listed));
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

Figure top_paths_figure(const ViewModel& view_model, const TopPaths& top) {
  const Outcome& outcome = view_model.outcome;
  BarPlot plot{.value = outcome.has_nulls() ? Axis{"Conversion rate", NumberStyle::Percent}
                                            : Axis{"Conversions", NumberStyle::Count},
               .category_title = "Path"};
  BarSeries bars{.name = plot.value.title};
  for (const std::size_t place : std::span(top.places).first(std::min<std::size_t>(top.places.size(), 10))) {
    const JourneyTotals& tally = outcome.profile.top_tallies[place];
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

Listing top_paths_listing(const ViewModel& view_model, const TopPaths& top) {
  const Outcome& outcome = view_model.outcome;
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
    const JourneyTotals& tally = outcome.profile.top_tallies[place];
    std::vector<Cell> row = {path_label(outcome, place), tally.conversions};
    if (outcome.has_nulls()) {
      row.insert(row.end(), {tally.journeys(), rate_interval(tally.conversions, tally.journeys())});
    }
    if (outcome.has_value()) row.emplace_back(tally.value);
    listing.rows.push_back(std::move(row));
  }
  return listing;
}

Figure parts_figure(const ViewModel& view_model) {
  const Parts& parts = view_model.outcome.profile.parts;
  const std::vector<std::size_t> channels = view_model.plotted();
  BarPlot plot{.categories = view_model.names(channels),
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
          .title = "Which channels open, assist and close" + shown_of(channels.size(), parts.alone.size()),
          .how_to_read =
              "Conversions in which the channel came first, in between or last among several, or was the "
              "only one. It can play more than one part in a journey.",
          .plot = std::move(plot)};
}

/// A channel that is a group already gives its members to the new one.
Action grouping_action(const ViewModel& view_model) {
  const View& view = view_model.view;
  Names members;
  for (const std::string& name : view.grouped) {
    double own_share = 1;
    for (const Member& member : view_model.outcome.members) {
      if (view_model.name(member.channel) != name) continue;
      members.push_back(member.name);
      own_share -= member.share;
    }
    if (own_share > 1e-9) members.push_back(name);
  }
  const std::string title = view.group_name.empty() ? joined(view.grouped, " + ") : view.group_name;
  return {.label = fmt::format("Group as {}", in_quotes(title)),
          .help = "Runs again, counting these channels as one.",
          .kind = ActionKind::Rerun,
          .changes = {{"groups", with_group(view_model.settings.groups, title, members)}}};
}

void add_grouping(const ViewModel& view_model, Section& section) {
  section.controls.push_back(view_model.control("to-group"));
  if (view_model.view.grouped.size() > 1) {
    section.controls.push_back(view_model.control("group-name"));
    section.actions.insert(section.actions.begin(), grouping_action(view_model));
  }
  if (view_model.settings.groups.empty()) return;
  section.actions.push_back({.label = "Ungroup channels",
                             .help = "Runs again with every channel by itself.",
                             .kind = ActionKind::Rerun,
                             .changes = {{"groups", std::string()}}});
}

}  // namespace

Section paths_section(const ViewModel& view_model) {
  const TopPaths top = top_paths_of(view_model);
  Section section{.title = "Paths", .listings = {top_paths_listing(view_model, top)}};
  add_flows(view_model, section);
  append(section.figures, {top_paths_figure(view_model, top), view_model.linked(parts_figure(view_model))});
  add_grouping(view_model, section);
  return section;
}

}  // namespace assay::attribution
