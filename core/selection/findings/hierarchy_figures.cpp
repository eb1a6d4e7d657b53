#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

/// About as many nodes as fit on a screen.
constexpr std::size_t nodes_in_sight = 28;
constexpr std::size_t stand_ins_in_focus = 2;

TreeNode node_for(const ViewModel& view_model, Feature feature, std::size_t below) {
  TreeNode node{.label = view_model.outcome.name(feature), .ink = legend_entry(view_model.standing(feature)).ink};
  node.hover = fmt::format("{}: {}.", node.label, view_model.verdict(feature));
  if (view_model.is_kept(feature) || view_model.has_verdict(feature, Verdict::Barred))
    node.detail = view_model.verdict(feature);
  if (const Ruling* ruling = view_model.ruling(feature); ruling && !is_blank(ruling->contribution)) {
    node.weight = std::clamp(ruling->contribution, 0.0, 1.0);
    node.hover += fmt::format(" When tried, it removed {} of the error of guessing.",
                              in_words(node.weight, NumberStyle::Percent));
  }
  if (below > 0) node.hover += fmt::format(" It is typical of the {} below it.", counted(below, "column"));
  return node;
}

/// The places in the correlation map of the features to draw.
std::vector<std::size_t> places_in_view(const ViewModel& view_model) {
  std::vector<bool> wanted(view_model.outcome.hierarchy.order.size(), !view_model.view.focus);
  wanted[view_model.picked] = true;
  for (const Feature feature : view_model.kept) {
    wanted[feature] = true;
    for (const Feature other : leading(view_model.outcome.likeness.stand_ins[feature].features, stand_ins_in_focus))
      wanted[other] = true;
  }
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < view_model.outcome.map.features.size(); ++place) {
    if (wanted[view_model.outcome.map.features[place]]) places.push_back(place);
  }
  return places;
}

/// Opens the way to as many of the recommended features as fit in sight, and then the top levels. The view plays no
/// part, so the reader's own folding holds.
std::vector<bool> open_features(const Outcome& outcome) {
  const Features& parents = outcome.hierarchy.parents;
  std::vector<bool> open(parents.size());
  std::size_t in_sight = 2;
  const auto reveal = [&](Feature feature) {
    Features way;
    for (Feature above = parents[feature]; above != no_feature && !open[above]; above = parents[above])
      way.push_back(above);
    if (in_sight + 2 * way.size() > nodes_in_sight && parents.size() > nodes_in_sight) return;
    in_sight += 2 * way.size();
    for (const Feature step : way) open[step] = true;
  };
  std::ranges::for_each(outcome.kept(), reveal);
  for (const Feature feature : outcome.map.features) {
    const Feature parent = parents[feature];
    if (parents.size() <= nodes_in_sight || (parent != no_feature && parents[parent] == no_feature)) reveal(feature);
  }
  return open;
}

TreePlot tree_plot(const ViewModel& view_model, std::span<const Feature> features) {
  const Features& parents = view_model.outcome.hierarchy.parents;
  std::vector<std::size_t> below(parents.size());
  std::vector<std::size_t> kept_below(parents.size());
  for (const Feature feature : view_model.outcome.hierarchy.order | std::views::reverse) {
    if (parents[feature] == no_feature) continue;
    below[parents[feature]] += below[feature] + 1;
    kept_below[parents[feature]] += kept_below[feature] + view_model.is_kept(feature);
  }
  const std::vector<bool> open = open_features(view_model.outcome);

  TreePlot plot;
  std::vector<int> places(parents.size(), -1);
  std::set<Standing> standings;
  double heaviest = 0;
  for (const Feature feature : features) {
    places[feature] = static_cast<int>(plot.nodes.size());
    TreeNode& node = plot.nodes.emplace_back(node_for(view_model, feature, below[feature]));
    for (Feature above = parents[feature]; above != no_feature && node.parent < 0; above = parents[above])
      node.parent = places[above];
    node.collapsed = below[feature] > 0 && !open[feature] && !view_model.view.focus;
    if (node.collapsed && kept_below[feature] > 0) {
      node.detail =
          fmt::format("{} kept below{}{}", kept_below[feature], node.detail.empty() ? "" : " · ", node.detail);
    }
    heaviest = std::max(heaviest, node.weight);
    standings.insert(view_model.standing(feature));
  }
  for (TreeNode& node : plot.nodes) node.weight = heaviest > 0 ? node.weight / heaviest : 0;
  for (const Standing standing : standings) plot.legend.push_back(legend_entry(standing));
  return plot;
}

HeatMap correlation_map(const CorrelationMap& stored, std::span<const std::size_t> places, const Names& names) {
  const std::size_t count = places.size();
  HeatMap map{.row_names = names,
              .column_names = names,
              .values = std::vector<float>(count * count, 1),
              .value = {.title = "Correlation", .min = -1, .max = 1},
              .diverging = true};
  float* const values = map.values.data();
  for (std::size_t row = 1; row < count; ++row) {
    const std::int8_t* const percents = stored.percents.data() + places[row] * (places[row] - 1) / 2;
    for (std::size_t column = 0; column < row; ++column) {
      values[row * count + column] = values[column * count + row] = static_cast<float>(percents[places[column]]) / 100;
    }
  }
  return map;
}

}  // namespace

void add_hierarchy(const ViewModel& view_model, Section& section) {
  const Outcome& outcome = view_model.outcome;
  const std::vector<std::size_t> places = places_in_view(view_model);
  Features features;
  for (const std::size_t place : places) features.push_back(outcome.map.features[place]);

  if (view_model.view.focus ||
      (outcome.map.features.size() > nodes_in_sight && view_model.verification && !view_model.kept.empty())) {
    section.controls = {view_model.control("focus", view_model.view.focus)};
  }
  std::string how_to_read = "Columns that are alike share a branch. Click one to see its stand-ins.";
  if (outcome.map.features.size() < outcome.screening.features.size()) {
    how_to_read += fmt::format(" Of {}, the top branches and the way to the kept ones are drawn.",
                               counted(outcome.screening.features.size(), "column"));
  }
  section.figures.push_back({.id = view_model.view.focus ? "kept-hierarchy" : "hierarchy",
                             .title = "Family tree of the columns",
                             .how_to_read = std::move(how_to_read),
                             .plot = tree_plot(view_model, features),
                             .pick_key = "feature",
                             .highlight = outcome.name(view_model.picked)});
  section.figures.push_back(
      {.id = view_model.view.focus ? "kept-correlations" : "correlations",
       .title = "Correlations, in the tree's order",
       .how_to_read = "A block of strong colour on the diagonal is a set of columns that say much the same thing.",
       .plot = correlation_map(outcome.map, places, outcome.names(features)),
       .pick_key = "feature",
       .highlight = outcome.name(view_model.picked)});
}

}  // namespace assay::selection
