#include <algorithm>
#include <map>
#include <utility>

#include "ui/charts/axes/zoom.h"
#include "ui/charts/drawings/drawings.h"
#include "ui/charts/drawings/flow_drawing.h"

namespace assay::ui {
namespace {

constexpr double node_width = 12;

QPainterPath ribbon(QPointF from, QPointF to, double thickness) {
  const double middle = (from.x() + to.x()) / 2;
  const QPointF down(0, thickness);
  QPainterPath path(from);
  path.cubicTo({middle, from.y()}, {middle, to.y()}, to);
  path.lineTo(to + down);
  path.cubicTo(QPointF(middle, to.y()) + down, QPointF(middle, from.y()) + down, from + down);
  path.closeSubpath();
  return path;
}

class SankeyDrawing : public FlowDrawing {
 public:
  explicit SankeyDrawing(const Figure& figure) : FlowDrawing(figure, /*most_links=*/500) {
    for (std::size_t node = 0; node < plot().nodes.size(); ++node) {
      if (size_of(node) > 0) stages_[plot().nodes[node].stage].push_back(node);
    }
    for (const auto& [stage, nodes] : stages_) {
      double total = 0;
      for (const std::size_t node : nodes) total += size_of(node);
      largest_total_ = std::max(largest_total_, total);
      most_nodes_ = std::max(most_nodes_, static_cast<double>(nodes.size()));
    }
  }

  double preferred_height(double /*width*/, const FigureLook& /*look*/) const override {
    return std::clamp(160 + 22 * most_nodes_, 300.0, 560.0);
  }

 private:
  double size_of(std::size_t node) const { return std::max(inflow(node), outflow(node)); }

  /// Lays a rectangle for each node, and gives the pixels for each unit of weight.
  double lay_nodes(const QRectF& whole) {
    const double gap = std::min(10.0, 0.3 * whole.height() / most_nodes_);
    const double unit = (whole.height() - gap * (most_nodes_ - 1)) / largest_total_;
    const double step = (whole.width() - node_width) / std::max(1.0, static_cast<double>(stages_.size()) - 1);
    node_rects_.assign(plot().nodes.size(), {});
    for (double x = whole.left(); const auto& [stage, nodes] : stages_) {
      double y = whole.top();
      for (const std::size_t node : nodes) {
        node_rects_[node] = {x, y, node_width, std::max(size_of(node) * unit, 0.8)};
        y += size_of(node) * unit + gap;
      }
      x += step;
    }
    return unit;
  }

  /// At each node, ribbons are stacked in the order of their other ends, so that they cross as little as they can.
  std::vector<LinkShape> lay_ribbons(double unit) const {
    std::map<const FlowLink*, std::array<double, 2>> tops;
    for (const bool leaving : {true, false}) {
      std::vector<const FlowLink*> order = links();
      std::ranges::stable_sort(
          order, {}, [&](const FlowLink* link) { return node_rects_[leaving ? link->to : link->from].top(); });
      std::vector<double> used(node_rects_.size());
      for (const FlowLink* link : order) {
        const std::size_t node = leaving ? link->from : link->to;
        tops[link][leaving ? 0 : 1] =
            node_rects_[node].top() + std::exchange(used[node], used[node] + link->weight * unit);
      }
    }
    std::vector<LinkShape> ribbons;
    for (const FlowLink* link : links()) {
      ribbons.push_back({link, ribbon({node_rects_[link->from].right(), tops[link][0]},
                                      {node_rects_[link->to].left(), tops[link][1]}, link->weight * unit)});
    }
    return ribbons;
  }

  QRectF paint_plot(const PaintContext& context, const QRectF& rect, const FigureLook& look) override {
    const double line = context.line_height();
    const QRectF inside = above_omission(context, rect).adjusted(0, plot().stage_titles.empty() ? 0 : line + 2, 0, 0);
    QStringList last_names;
    for (const std::size_t node : stages_.rbegin()->second) last_names.append(one_line(plot().nodes[node].name));
    const double name_room = std::min(context.widest_of(last_names, /*bold=*/true) + 10,
                                      rect.width() / (static_cast<double>(stages_.size()) + 1));
    const QRectF whole = whole_in(inside, window_of(look, closest_zoom())).adjusted(2, 4, -name_room, -line / 2);
    std::vector<LinkShape> ribbons = lay_ribbons(lay_nodes(whole));
    for (const auto& [link, shape] : ribbons) {
      context.painter().fillPath(shape, translucent(colour_of(context, link->from), is_faded(*link) ? 0.08 : 0.36));
    }
    std::vector<QPainterPath> shapes(node_rects_.size());
    for (std::size_t node = 0; node < node_rects_.size(); ++node) {
      if (node_rects_[node].isEmpty()) continue;
      shapes[node].addRect(node_rects_[node]);
      context.rounded(node_rects_[node], 2, colour_of(context, node),
                      is_highlighted(node) ? QPen(context.theme().text, 1.6) : QPen(Qt::NoPen));
    }
    context.mask(rect, inside);
    const double step = whole.width() / std::max(1.0, static_cast<double>(stages_.size()) - 1);
    for (const auto& [stage, nodes] : stages_) write_stage(context, rect, inside, stage, step - 2 * node_width);
    write_omission(context, rect);
    set_shapes(std::move(shapes), std::move(ribbons));
    return inside;
  }

  /// The stage's title, and as many names as have room, the largest first.
  void write_stage(const PaintContext& context, const QRectF& rect, const QRectF& inside, int stage,
                   double room) const {
    std::vector<std::size_t> nodes = stages_.at(stage);
    const double left = node_rects_[nodes.front()].left();
    if (left < rect.left() - node_width) return;
    if (static_cast<std::size_t>(stage) < plot().stage_titles.size()) {
      context.write({.text = one_line(plot().stage_titles[stage]),
                     .box = {left, rect.top(), std::min(room, rect.right() - left), 0},
                     .align = Qt::AlignLeft | Qt::AlignTop,
                     .colour = context.theme().muted,
                     .bold = true});
    }
    std::ranges::stable_sort(nodes, std::greater(),
                             [&](std::size_t node) { return std::pair(is_highlighted(node), size_of(node)); });
    std::vector<double> taken;
    for (const std::size_t node : nodes) {
      const QRectF seen = node_rects_[node] & inside;
      const double y = std::max(seen.center().y(), inside.top() + context.line_height() / 2);
      const auto crowds = [&](double other) { return std::abs(other - y) < 0.85 * context.line_height(); };
      if (seen.isEmpty() || std::ranges::any_of(taken, crowds)) continue;
      taken.push_back(y);
      const double start = left + node_width + 6;
      context.write_on_background({.text = one_line(plot().nodes[node].name),
                                   .box = {start, y, std::min(room, rect.right() - start), 0},
                                   .bold = is_highlighted(node)});
    }
  }

  std::vector<Reading> readings_of(std::size_t node) const override {
    return {{one_line(plot().weight.title), number_text(size_of(node), plot().weight.style)}};
  }

  std::map<int, std::vector<std::size_t>> stages_;
  double largest_total_ = 0;
  double most_nodes_ = 1;
  std::vector<QRectF> node_rects_;
};

}  // namespace

std::unique_ptr<Drawing> sankey_drawing(const Figure& figure) { return std::make_unique<SankeyDrawing>(figure); }

}  // namespace assay::ui
