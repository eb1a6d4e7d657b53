#include <fmt/format.h>

#include <cmath>
#include <set>

#include "core/selection/findings/sections.h"

namespace assay::selection {
namespace {

/// About as many nodes as fit on a screen.
constexpr std::size_t nodes_in_sight = 24;

TreeNode node_for(const Scene& scene, Feature feature, std::size_t below) {
  const Standing standing = scene.standing(feature);
  const double contribution = scene.contribution(feature);
  TreeNode node{.label = scene.outcome.name(feature), .ink = legend_entry(standing).ink};
  if (standing != Standing::Untried) node.detail = standing == Standing::KeptLarge ? "kept" : scene.verdict(feature);
  node.hover = fmt::format("{}: {}.", node.label, scene.verdict(feature));
  if (!is_blank(contribution)) {
    node.weight = std::clamp(contribution, 0.0, 1.0);
    const double rounded = std::round(1000 * contribution) / 1000;
    node.detail = fmt::format("{} · {}", node.detail, in_words(rounded, NumberStyle::Percent));
    node.hover +=
        fmt::format(" When tried, it removed {} of the no-skill loss.", in_words(contribution, NumberStyle::Percent));
  }
  if (below > 0) node.hover += fmt::format(" It represents {}.", counted(below, "other feature"));
  return node;
}

TreePlot tree_plot(const Scene& scene) {
  const Hierarchy& hierarchy = scene.outcome.hierarchy;
  std::vector<std::size_t> below(hierarchy.order.size());
  for (auto feature = hierarchy.order.rbegin(); feature != hierarchy.order.rend(); ++feature) {
    if (hierarchy.parents[*feature] != no_feature) below[hierarchy.parents[*feature]] += below[*feature] + 1;
  }
  // Open as far as the recommended features, which do not change with the view, so that the reader's own folding holds.
  std::vector<bool> open(below.size(), below.size() <= nodes_in_sight);
  const std::span<const Feature> recommended = scene.outcome.kept();
  for (const Feature feature : recommended.first(std::min(recommended.size(), nodes_in_sight / 2))) {
    for (Feature above = hierarchy.parents[feature]; above != no_feature; above = hierarchy.parents[above])
      open[above] = true;
  }

  TreePlot plot;
  std::vector<int> places(below.size());
  std::set<Standing> standings;
  double heaviest = 0;
  for (const Feature feature : scene.outcome.map.features) {
    places[feature] = static_cast<int>(plot.nodes.size());
    TreeNode& node = plot.nodes.emplace_back(node_for(scene, feature, below[feature]));
    if (hierarchy.parents[feature] != no_feature) node.parent = places[hierarchy.parents[feature]];
    node.collapsed = below[feature] > 0 && !open[feature] && node.parent >= 0;
    heaviest = std::max(heaviest, node.weight);
    standings.insert(scene.standing(feature));
  }
  for (TreeNode& node : plot.nodes) node.weight = heaviest > 0 ? node.weight / heaviest : 0;
  for (const Standing standing : standings) plot.legend.push_back(legend_entry(standing));
  return plot;
}

HeatMap correlation_map(const Outcome& outcome) {
  const std::size_t count = outcome.map.features.size();
  HeatMap map{.row_names = outcome.names(outcome.map.features),
              .column_names = outcome.names(outcome.map.features),
              .values = std::vector<float>(count * count, 1),
              .value = {.title = "Correlation", .min = -1, .max = 1},
              .diverging = true};
  auto percent = outcome.map.percents.begin();
  for (std::size_t row = 0; row < count; ++row) {
    for (std::size_t column = 0; column < row; ++column) {
      map.values[row * count + column] = map.values[column * count + row] = static_cast<float>(*percent++) / 100;
    }
  }
  return map;
}

}  // namespace

Section hierarchy_section(const Scene& scene) {
  const Outcome& outcome = scene.outcome;
  Section section{.title = "Hierarchy"};
  if (outcome.map.features.size() < outcome.screening.features.size()) {
    section.paragraphs.push_back(
        fmt::format("The top of the hierarchy and the way to the kept features are drawn: {} of {}.",
                    counted(outcome.map.features.size(), "feature"),
                    in_words(static_cast<double>(outcome.screening.features.size()), NumberStyle::Count)));
  }
  section.figures.push_back(
      {.id = "hierarchy",
       .title = "Hierarchy of features",
       .how_to_read = fmt::format(
           "Each feature represents those below it. {}Click one to list its stand-ins.",
           scene.verification ? "A percentage is the share of the no-skill loss that it removed when tried. " : ""),
       .plot = tree_plot(scene),
       .pick_key = "feature",
       .highlight = outcome.name(scene.picked)});
  section.figures.push_back(
      {.id = "correlations",
       .title = "Correlations, in the tree's order",
       .how_to_read = "A block of strong colour on the diagonal is a set of features that say much the same thing.",
       .plot = correlation_map(outcome),
       .pick_key = "feature",
       .highlight = outcome.name(scene.picked)});
  add_stand_ins(scene, section);
  return section;
}

}  // namespace assay::selection
