#include "ui/charts/drawings/tree_shape.h"

#include <algorithm>
#include <map>

#include "ui/charts/painting/figure_access.h"

namespace assay::ui {

TreeShape::TreeShape(const TreePlot& plot) : nodes_(plot.nodes.size()) {
  std::map<std::string, int> repeats;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const TreeNode& given = plot.nodes[i];
    Node& node = nodes_[i];
    // By label rather than index, so that a fold survives a change elsewhere in the tree.
    node.key = std::to_string(repeats[given.label]++) + ":" + given.label;
    node.begins_folded = given.collapsed;
    const auto parent = static_cast<std::size_t>(given.parent);
    if (parent >= i) {
      roots_.push_back(i);
      continue;
    }
    node.parent = parent;
    node.level = nodes_[parent].level + 1;
    nodes_[parent].children.push_back(i);
    levels_ = std::max(levels_, node.level + 1);
  }
  for (auto node = nodes_.rbegin(); node != nodes_.rend(); ++node) {
    if (node->parent) nodes_[*node->parent].descendants += node->descendants + 1;
  }
}

bool TreeShape::is_folded(std::size_t node, const FigureLook& look) const {
  return !nodes_[node].children.empty() && nodes_[node].begins_folded != is_toggled(look, nodes_[node].key);
}

std::vector<TreePlace> TreeShape::places(const FigureLook& look, TreeStyle style) const {
  std::vector<TreePlace> shown;
  std::vector<TreePlace> waiting;
  for (auto root = roots_.rbegin(); root != roots_.rend(); ++root) waiting.push_back({.node = *root});
  double row = 0;
  while (!waiting.empty()) {
    TreePlace place = waiting.back();
    waiting.pop_back();
    const std::vector<std::size_t>& children = nodes_[place.node].children;
    place.folded = is_folded(place.node, look);
    place.first_row = row;
    place.middle = row + 0.5;
    if (style == TreeStyle::Outline || place.folded || children.empty()) ++row;
    place.end_row = row;
    for (auto child = children.rbegin(); child != children.rend() && !place.folded; ++child) {
      waiting.push_back({.node = *child, .parent = shown.size()});
    }
    shown.push_back(place);
  }
  for (auto place = shown.rbegin(); place != shown.rend(); ++place) {
    if (style == TreeStyle::Branching) place->middle = (place->first_row + place->end_row) / 2;
    if (place->parent) shown[*place->parent].end_row = std::max(shown[*place->parent].end_row, place->end_row);
  }
  return shown;
}

}  // namespace assay::ui
