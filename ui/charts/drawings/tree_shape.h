#pragma once

#include <optional>
#include <vector>

#include "core/analysis/figure.h"

namespace assay::ui {

/// A node that is on show, and the rows that it and its open branches take.
struct TreePlace {
  std::size_t node = 0;
  std::optional<std::size_t> parent;  ///< among the places
  double first_row = 0;
  double end_row = 0;
  double middle = 0;  ///< in rows from the top
  bool folded = false;
};

enum class TreeStyle {
  Branching,  ///< a column for each level, with parents beside the middle of their children
  Outline,    ///< a row for each node, indented by its level: for trees too deep for columns
};

/// A tree's structure, apart from any drawing of it.
class TreeShape {
 public:
  explicit TreeShape(const TreePlot& plot);

  std::size_t levels() const { return levels_; }
  std::size_t level_of(std::size_t node) const { return nodes_[node].level; }
  std::optional<std::size_t> parent_of(std::size_t node) const { return nodes_[node].parent; }
  std::size_t descendants_of(std::size_t node) const { return nodes_[node].descendants; }

  /// What FigureLook::toggled holds when the node is folded or unfolded from how it began.
  const std::string& key_of(std::size_t node) const { return nodes_[node].key; }

  bool is_folded(std::size_t node, const FigureLook& look) const;

  /// The nodes on show, each before its children.
  std::vector<TreePlace> places(const FigureLook& look, TreeStyle style) const;

 private:
  struct Node {
    std::optional<std::size_t> parent;
    std::vector<std::size_t> children;
    std::size_t level = 0;
    std::size_t descendants = 0;
    std::string key;
    bool begins_folded = false;
  };

  std::vector<Node> nodes_;
  std::vector<std::size_t> roots_;
  std::size_t levels_ = 1;
};

inline double rows_of(const std::vector<TreePlace>& places) { return places.empty() ? 1 : places.back().end_row; }

}  // namespace assay::ui
