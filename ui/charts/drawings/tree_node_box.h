#pragma once

#include <vector>

#include "ui/charts/painting/paint_context.h"

namespace assay::ui {

/// A node of a tree, ready to paint.
struct NodeBox {
  const TreeNode* node = nullptr;
  QRectF box;
  QRectF switch_box;       ///< folds and unfolds; empty for a leaf
  std::size_t hidden = 0;  ///< the descendants that are folded away
  double track = 0;        ///< the length of the weight's bar at the right; with none, the bar runs along the foot
  bool faded = false;
  bool highlighted = false;
  bool found = false;  ///< by the search: it, or something folded into it
};

/// Each is a card with a label, detail and weight. One too thin for that is a bar, and the bars that matter most are
/// named as far as there is room.
void paint_nodes(const PaintContext& context, const QRectF& rect, const std::vector<NodeBox>& nodes);

}  // namespace assay::ui
