#include <algorithm>
#include <numbers>
#include <numeric>

#include "ui/charts/axes/zoom.h"
#include "ui/charts/drawings/drawings.h"
#include "ui/charts/drawings/flow_drawing.h"

namespace assay::ui {
namespace {

constexpr int ring = 1;  ///< the stage between those at the left and the right

QPointF unit(QPointF direction) {
  const double length = std::hypot(direction.x(), direction.y());
  return length > 0 ? direction / length : QPointF(0, -1);
}

QPointF normal_to(QPointF direction) { return {direction.y(), -direction.x()}; }

struct GraphNode {
  QPointF middle;
  QPointF outward;  ///< away from the graph's middle
  double radius = 0;
};

/// The outline of an arrow along a cubic curve, with its head at the last of the four points.
QPainterPath arrow(const std::array<QPointF, 4>& curve, double width) {
  const double head = 5 + 1.1 * width;
  const QPointF heading = unit(curve[3] - curve[2]);
  const QPointF neck = curve[3] - heading * head;
  const QPointF last_control = curve[2] - heading * head / 2;
  constexpr int steps = 20;
  QPolygonF left;
  QPolygonF right;
  for (int step = 0; step <= steps; ++step) {
    const double t = static_cast<double>(step) / steps;
    const double s = 1 - t;
    const QPointF point =
        s * s * s * curve[0] + 3 * s * s * t * curve[1] + 3 * s * t * t * last_control + t * t * t * neck;
    const QPointF slope =
        s * s * (curve[1] - curve[0]) + 2 * s * t * (last_control - curve[1]) + t * t * (neck - last_control);
    const QPointF side = normal_to(unit(slope)) * width / 2;
    left.append(point + side);
    right.prepend(point - side);
  }
  const QPointF barb = normal_to(heading) * (2.2 + 0.8 * width);
  QPainterPath path;
  path.setFillRule(Qt::WindingFill);
  path.addPolygon(left << neck + barb << curve[3] << neck - barb << right);
  path.closeSubpath();
  return path;
}

/// Links bow to their left, so that the two between a pair of nodes lie apart.
std::array<QPointF, 4> curve_between(const GraphNode& from, const GraphNode& to) {
  if (&from == &to) {
    const QPointF inward = -from.outward;
    const QPointF side = normal_to(inward);
    const double reach = from.radius + 30;
    return {from.middle + unit(inward + 0.6 * side) * from.radius, from.middle + (inward + 0.7 * side) * reach,
            from.middle + (inward - 0.7 * side) * reach, from.middle + unit(inward - 0.6 * side) * (from.radius + 1)};
  }
  const QPointF along = to.middle - from.middle;
  const QPointF first = from.middle + along / 3 + normal_to(along) * 0.1;
  const QPointF second = first + along / 3;
  return {from.middle + unit(first - from.middle) * from.radius, first, second,
          to.middle + unit(second - to.middle) * (to.radius + 2)};
}

class GraphDrawing : public FlowDrawing {
 public:
  explicit GraphDrawing(const Figure& figure) : FlowDrawing(figure, /*most_links=*/120) {
    for (std::size_t node = 0; node < plot().nodes.size(); ++node) {
      stages_[std::clamp(plot().nodes[node].stage, 0, 2)].push_back(node);
    }
  }

  double preferred_height(double width, const FigureLook& /*look*/) const override {
    return std::clamp(260 + 14 * static_cast<double>(stages_[ring].size()), 320.0, std::clamp(width, 380.0, 560.0));
  }

 private:
  std::vector<GraphNode> lay_nodes(const QRectF& whole, double line_height) const {
    std::vector<GraphNode> nodes(plot().nodes.size());
    const auto in_ring = static_cast<double>(stages_[ring].size());
    const double ends = std::min(0.09 * whole.width(), 60.0);
    const QSizeF radii(whole.width() * 0.27, whole.height() / 2 - line_height - 22);
    const double largest =
        std::clamp(2.2 * std::min(radii.width(), radii.height()) / std::max(in_ring, 1.0), 2.5, 13.0);
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
      const auto count = static_cast<double>(stages_[stage].size());
      for (double place = 0.5; const std::size_t index : stages_[stage]) {
        GraphNode& node = nodes[index];
        const double share = place++ / count;
        node.radius = stage == ring ? largest : 13;
        if (stage == ring) {
          const double angle = 2 * std::numbers::pi * share;
          node.outward = count > 1 ? QPointF(-std::cos(angle), -std::sin(angle)) : QPointF(0, -1);
          node.middle = whole.center() + QPointF(node.outward.x() * radii.width(),
                                                 node.outward.y() * radii.height() / (count > 1 ? 1 : 2));
        } else {
          node.outward = {0, share < 0.5 ? -1.0 : 1.0};
          node.middle = {stage == 0 ? whole.left() + ends : whole.right() - ends, whole.top() + share * whole.height()};
        }
      }
    }
    return nodes;
  }

  QRectF paint_plot(const PaintContext& context, const QRectF& rect, const FigureLook& look) override {
    const QRectF inside = above_omission(context, rect);
    const auto nodes = lay_nodes(whole_in(inside, window_of(look, closest_zoom())), context.line_height());
    const double heaviest = links().front()->weight;
    std::vector<LinkShape> arrows;
    for (const FlowLink* link : links()) {
      const double most = link->from == link->to ? 4 : 7;
      arrows.push_back(
          {link, arrow(curve_between(nodes[link->from], nodes[link->to]), 0.6 + most * link->weight / heaviest)});
    }
    for (auto drawn = arrows.rbegin(); drawn != arrows.rend(); ++drawn) {
      const FlowLink& link = *drawn->link;
      const double opacity = is_faded(link) ? 0.07 : 0.25 + 0.55 * std::sqrt(link.weight / heaviest);
      context.painter().fillPath(drawn->shape, translucent(colour_of(context, link.from), opacity));
    }
    std::vector<QPainterPath> circles(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      circles[i].addEllipse(nodes[i].middle, nodes[i].radius, nodes[i].radius);
      context.painter().setPen(is_highlighted(i) ? QPen(context.theme().text, 2.5)
                                                 : QPen(context.theme().surface, 1.5));
      context.painter().setBrush(colour_of(context, i));
      context.painter().drawPath(circles[i]);
    }
    write_names(context, inside, nodes);
    context.mask(rect, inside);
    write_omission(context, rect);
    set_shapes(std::move(circles), std::move(arrows));
    return inside;
  }

  /// Outside the ring, leaving out any name that would cover another.
  void write_names(const PaintContext& context, const QRectF& rect, const std::vector<GraphNode>& nodes) const {
    std::vector<std::size_t> order(nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order,
                                  [&](std::size_t i) { return is_highlighted(i) || plot().nodes[i].stage != ring; });
    std::vector<QRectF> taken;
    for (const std::size_t i : order) {
      const GraphNode& node = nodes[i];
      if (!rect.contains(node.middle)) continue;
      const QString name = one_line(plot().nodes[i].name);
      QRectF box(0, 0, std::min(context.width_of(name, is_highlighted(i)), rect.width() * 0.28), context.line_height());
      // Few names sit above and below their nodes, clear of the ends. Many spread sideways.
      const bool sideways = stages_[ring].size() > 14 && std::abs(node.outward.x()) > 0.15;
      const double side = std::copysign(node.radius + 5 + box.width() / 2, node.outward.x());
      const double rise = std::copysign(node.radius + 3 + box.height() / 2, node.outward.y());
      box.moveCenter(node.middle + (sideways ? QPointF(side, node.outward.y() * box.height() / 2)
                                             : QPointF(node.outward.x() * box.width() / 2, rise)));
      box.moveLeft(std::max(rect.left() + 2, std::min(box.left(), rect.right() - 2 - box.width())));
      if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); })) continue;
      taken.push_back(box.adjusted(-3, 1, 3, -1));
      context.write_on_background({.text = name, .box = box, .align = Qt::AlignCenter, .bold = is_highlighted(i)});
    }
  }

  std::vector<Reading> readings_of(std::size_t node) const override {
    std::vector<Reading> readings;
    for (const bool leaving : {true, false}) {
      for (int count = 0; const FlowLink* link : links()) {
        if ((leaving ? link->from : link->to) != node || ++count > 4) continue;
        const FlowNode& other = plot().nodes[leaving ? link->to : link->from];
        readings.push_back({(leaving ? tr("To %1") : tr("From %1")).arg(one_line(other.name)),
                            number_text(link->weight, plot().weight.style)});
      }
    }
    return readings;
  }

  std::array<std::vector<std::size_t>, 3> stages_;
};

}  // namespace

std::unique_ptr<Drawing> graph_drawing(const Figure& figure) { return std::make_unique<GraphDrawing>(figure); }

}  // namespace assay::ui
