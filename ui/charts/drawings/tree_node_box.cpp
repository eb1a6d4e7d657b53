#include "ui/charts/drawings/tree_node_box.h"

#include <algorithm>
#include <tuple>

namespace assay::ui {
namespace {

void paint_switch(const Easel& easel, const NodeBox& node) {
  const Theme& theme = easel.theme();
  const QPointF middle = node.switch_box.center();
  const bool folded = node.hidden > 0;
  easel.rounded({middle - QPointF(6, 6), QSizeF(12, 12)}, 6, folded ? theme.muted : theme.surface,
                QPen(theme.muted, 1));
  const QPen pen(folded ? theme.surface : theme.muted, 1.4, Qt::SolidLine, Qt::FlatCap);
  easel.line(middle - QPointF(3, 0), middle + QPointF(3, 0), pen);
  if (folded) easel.line(middle - QPointF(0, 3), middle + QPointF(0, 3), pen);
}

double weight_of(const NodeBox& node) { return node.node->weight > 0 ? std::min(node.node->weight, 1.0) : 0; }

void write_node(const Easel& easel, const NodeBox& node, QRectF words) {
  const Theme& theme = easel.theme();
  const QString label = one_line(node.node->label);
  const QString detail = one_line(node.node->detail);
  const QColor colour = node.faded ? theme.muted : theme.text;
  const int room = static_cast<int>(words.height() / easel.line_height() + 0.1);
  if (room < 2) {
    const double label_width = std::min(easel.width_of(label, true), words.width() * (words.width() > 260 ? 0.65 : 1));
    easel.write({label, {words.topLeft(), QSizeF(label_width, words.height())}, Qt::AlignLeft, colour, true});
    words.setLeft(words.left() + label_width + 10);
    if (words.width() > 50) easel.write({detail, words, Qt::AlignLeft, theme.muted, false, 1, Qt::ElideRight});
    return;
  }
  const auto lines_of = [&](const QString& text, int most, bool strong) {
    return text.isEmpty() ? 0 : static_cast<int>(easel.wrapped(text, words.width(), most, strong).size());
  };
  const int label_lines = lines_of(label, detail.isEmpty() ? room : room - 1, true);
  const int detail_lines = lines_of(detail, room - label_lines, false);
  words.setTop(words.center().y() - (label_lines + detail_lines) * easel.line_height() / 2);
  easel.write({label, words, Qt::AlignLeft | Qt::AlignTop, colour, true, label_lines});
  words.translate(0, label_lines * easel.line_height());
  easel.write({detail, words, Qt::AlignLeft | Qt::AlignTop, theme.muted, false, detail_lines, Qt::ElideRight});
}

void paint_card(const Easel& easel, const NodeBox& node) {
  const Theme& theme = easel.theme();
  const QColor ink = easel.colour(node.node->ink, node.faded);
  const QRectF& box = node.box;
  const QColor ground = node.found         ? theme.warning
                        : node.highlighted ? theme.selection
                                           : mixed(theme.surface, ink, 0.09);
  easel.rounded(box, 4, ground, node.highlighted ? QPen(theme.accent, 2) : QPen(mixed(theme.surface, ink, 0.45), 1));
  easel.rounded({box.left() + 3, box.top() + 3, 3.5, box.height() - 6}, 1.75, ink);
  QRectF words = box.adjusted(12, 1, -9, -1);
  if (weight_of(node) > 0 && node.track > 0) {
    const QRectF track(words.right() - node.track, box.center().y() - 3, node.track, 6);
    easel.rounded(track, 3, mixed(theme.surface, ink, 0.22));
    easel.rounded({track.topLeft(), QSizeF(std::max(3.0, node.track * weight_of(node)), 6)}, 3, ink);
    words.setRight(track.left() - 6);
  } else if (weight_of(node) > 0) {
    easel.rounded({words.left(), box.bottom() - 3.5, std::max(2.0, words.width() * weight_of(node)), 2.5}, 1, ink);
    words.adjust(0, -1, 0, -1);
  }
  write_node(easel, node, words);
  if (!node.switch_box.isEmpty()) paint_switch(easel, node);
}

bool is_marked(const NodeBox& node) { return node.highlighted || node.found; }

QRectF bar_of(const NodeBox& node) {
  const QRectF& box = node.box;
  return {box.topLeft(), QSizeF(std::min(box.width(), 14 + weight_of(node) * box.width() / 4),
                                std::max(box.height(), is_marked(node) ? 2.0 : 0.6))};
}

void name_bars(const Easel& easel, const QRectF& rect, std::vector<const NodeBox*> nodes) {
  std::ranges::stable_sort(nodes, std::greater(), [](const NodeBox* node) {
    return std::tuple(node->highlighted, node->found, weight_of(*node));
  });
  // Where some nodes carry weight, naming the others would only hide them.
  const bool selective = std::ranges::any_of(nodes, [](const NodeBox* node) { return weight_of(*node) > 0; });
  std::vector<QRectF> taken;
  for (const NodeBox* node : nodes) {
    if (selective && !is_marked(*node) && weight_of(*node) == 0) break;
    QRectF box(QPointF(bar_of(*node).right() + 6, 0), QPointF(node->box.right(), easel.line_height()));
    box.moveTop(
        std::max(rect.top(), std::min(node->box.center().y() - box.height() / 2, rect.bottom() - box.height())));
    if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); })) continue;
    taken.push_back(box);
    const QString label = one_line(node->node->label);
    easel.write_on_patch({label, box, Qt::AlignLeft, {}, true});
    box.setLeft(box.left() + easel.width_of(label, true) + 8);
    if (box.width() > 50) {
      easel.write_on_patch(
          {one_line(node->node->detail), box, Qt::AlignLeft, easel.theme().muted, false, 1, Qt::ElideRight});
    }
  }
}

}  // namespace

void paint_nodes(const Easel& easel, const QRectF& rect, const std::vector<NodeBox>& nodes) {
  std::vector<const NodeBox*> thin;
  for (const NodeBox& node : nodes) {
    if (!node.box.intersects(rect)) continue;
    if (node.box.height() >= 0.8 * easel.line_height()) {
      paint_card(easel, node);
    } else {
      easel.painter().fillRect(bar_of(node),
                               is_marked(node) ? easel.theme().text : easel.colour(node.node->ink, node.faded));
      thin.push_back(&node);
    }
  }
  name_bars(easel, rect, std::move(thin));
}

}  // namespace assay::ui
