#include "ui/charts/drawings/tree_node_box.h"

#include <algorithm>
#include <tuple>

namespace assay::ui {
namespace {

constexpr double narrowest_detail = 50;

void paint_switch(const PaintContext& context, const NodeBox& node) {
  const Theme& theme = context.theme();
  const QPointF middle = node.switch_box.center();
  const bool folded = node.hidden > 0;
  context.rounded({middle - QPointF(6, 6), QSizeF(12, 12)}, 6, folded ? theme.muted : theme.surface,
                  QPen(theme.muted, 1));
  const QPen pen(folded ? theme.surface : theme.muted, 1.4, Qt::SolidLine, Qt::FlatCap);
  context.line(middle - QPointF(3, 0), middle + QPointF(3, 0), pen);
  if (folded) context.line(middle - QPointF(0, 3), middle + QPointF(0, 3), pen);
}

double weight_of(const NodeBox& node) { return node.node->weight > 0 ? std::min(node.node->weight, 1.0) : 0; }

Label name_label(const PaintContext& context, const NodeBox& node, const QRectF& box) {
  const Theme& theme = context.theme();
  return {
      .text = one_line(node.node->label), .box = box, .colour = node.faded ? theme.muted : theme.text, .bold = true};
}

Label detail_label(const PaintContext& context, const NodeBox& node, const QRectF& box) {
  return {.text = one_line(node.node->detail), .box = box, .colour = context.theme().muted, .cut = Qt::ElideRight};
}

void write_side_by_side(const PaintContext& context, Label name, Label detail) {
  const double room = name.box.width();
  name.box.setWidth(std::min(context.width_of(name.text, name.bold), room > 260 ? 0.65 * room : room));
  context.write(name);
  detail.box.setLeft(name.box.right() + 10);
  if (detail.box.width() > narrowest_detail) context.write(detail);
}

void write_node(const PaintContext& context, const NodeBox& node, const QRectF& words) {
  Label name = name_label(context, node, words);
  Label detail = detail_label(context, node, words);
  const int room = static_cast<int>(words.height() / context.line_height() + 0.1);
  if (room < 2) return write_side_by_side(context, name, detail);
  const auto fit_within = [&](Label& label, int most_lines) {
    label.align |= Qt::AlignTop;
    label.lines = most_lines;
    label.lines = label.text.isEmpty() ? 0 : static_cast<int>(context.wrapped(label).size());
  };
  fit_within(name, detail.text.isEmpty() ? room : room - 1);
  fit_within(detail, room - name.lines);
  name.box.moveTop(words.center().y() - (name.lines + detail.lines) * context.line_height() / 2);
  detail.box.moveTop(name.box.top() + name.lines * context.line_height());
  context.write(name);
  context.write(detail);
}

void paint_card(const PaintContext& context, const NodeBox& node) {
  const Theme& theme = context.theme();
  const QColor ink = context.colour(node.node->ink, node.faded);
  const QRectF& box = node.box;
  QColor ground = mixed(theme.surface, ink, 0.09);
  if (node.highlighted) ground = theme.selection;
  if (node.found) ground = theme.warning;
  context.rounded(box, 4, ground, node.highlighted ? QPen(theme.accent, 2) : QPen(mixed(theme.surface, ink, 0.45), 1));
  context.rounded({box.left() + 3, box.top() + 3, 3.5, box.height() - 6}, 1.75, ink);
  QRectF words = box.adjusted(12, 1, -9, -1);
  if (weight_of(node) > 0 && node.track > 0) {
    const QRectF track(words.right() - node.track, box.center().y() - 3, node.track, 6);
    context.rounded(track, 3, mixed(theme.surface, ink, 0.22));
    context.rounded({track.topLeft(), QSizeF(std::max(3.0, node.track * weight_of(node)), 6)}, 3, ink);
    words.setRight(track.left() - 6);
  } else if (weight_of(node) > 0) {
    context.rounded({words.left(), box.bottom() - 3.5, std::max(2.0, words.width() * weight_of(node)), 2.5}, 1, ink);
    words.adjust(0, -1, 0, -1);
  }
  write_node(context, node, words);
  if (!node.switch_box.isEmpty()) paint_switch(context, node);
}

bool is_marked(const NodeBox& node) { return node.highlighted || node.found; }

QRectF bar_of(const NodeBox& node) {
  const QRectF& box = node.box;
  return {box.topLeft(), QSizeF(std::min(box.width(), 14 + weight_of(node) * box.width() / 4),
                                std::max(box.height(), is_marked(node) ? 2.0 : 0.6))};
}

void name_bars(const PaintContext& context, const QRectF& rect, std::vector<const NodeBox*> nodes) {
  std::ranges::stable_sort(nodes, std::greater(), [](const NodeBox* node) {
    return std::tuple(node->highlighted, node->found, weight_of(*node));
  });
  // Where some nodes carry weight, naming the others would only hide them.
  const bool selective = std::ranges::any_of(nodes, [](const NodeBox* node) { return weight_of(*node) > 0; });
  std::vector<QRectF> taken;
  for (const NodeBox* node : nodes) {
    if (selective && !is_marked(*node) && weight_of(*node) == 0) break;
    QRectF box(QPointF(bar_of(*node).right() + 6, 0), QPointF(node->box.right(), context.line_height()));
    box.moveTop(
        std::max(rect.top(), std::min(node->box.center().y() - box.height() / 2, rect.bottom() - box.height())));
    if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); })) continue;
    taken.push_back(box);
    const Label name = name_label(context, *node, box);
    context.write_on_background(name);
    box.setLeft(box.left() + context.width_of(name.text, name.bold) + 8);
    if (box.width() > narrowest_detail) context.write_on_background(detail_label(context, *node, box));
  }
}

}  // namespace

void paint_nodes(const PaintContext& context, const QRectF& rect, const std::vector<NodeBox>& nodes) {
  std::vector<const NodeBox*> thin;
  for (const NodeBox& node : nodes) {
    if (!node.box.intersects(rect)) continue;
    if (node.box.height() >= 0.8 * context.line_height()) {
      paint_card(context, node);
    } else {
      context.painter().fillRect(bar_of(node),
                                 is_marked(node) ? context.theme().text : context.colour(node.node->ink, node.faded));
      thin.push_back(&node);
    }
  }
  name_bars(context, rect, std::move(thin));
}

}  // namespace assay::ui
