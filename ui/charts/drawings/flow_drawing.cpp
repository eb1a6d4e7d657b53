#include "ui/charts/drawings/flow_drawing.h"

#include <algorithm>

#include "ui/charts/axes/extent.h"

namespace assay::ui {

FlowDrawing::FlowDrawing(const Figure& figure, std::size_t most_links)
    : Drawing(figure),
      plot_(std::get<FlowPlot>(figure.plot)),
      inflows_(plot_.nodes.size()),
      outflows_(plot_.nodes.size()) {
  std::vector<const FlowLink*> all;
  for (const FlowLink& link : plot_.links) {
    if (std::max(link.from, link.to) >= plot_.nodes.size()) continue;
    if (!(link.weight > 0 && link.weight <= largest_plotted)) continue;
    all.push_back(&link);
    inflows_[link.to] += link.weight;
    outflows_[link.from] += link.weight;
  }
  for (std::size_t node = 0; node < plot_.nodes.size(); ++node) any_highlighted_ |= is_highlighted(node);
  std::ranges::stable_sort(all, std::greater(), &FlowLink::weight);
  link_count_ = all.size();
  for (const FlowLink* link : all) {
    const bool emphasised = any_highlighted_ && !is_faded(*link);
    if (links_.size() < (emphasised ? 2 : 1) * most_links) links_.push_back(link);
  }
}

bool FlowDrawing::is_highlighted(std::size_t node) const {
  return !figure().highlight.empty() && plot_.nodes[node].name == figure().highlight;
}

bool FlowDrawing::is_faded(const FlowLink& link) const {
  return any_highlighted_ && !is_highlighted(link.from) && !is_highlighted(link.to);
}

QColor FlowDrawing::colour_of(const PaintContext& context, std::size_t node) const {
  return plot_.nodes[node].ink == gain_ink ? context.theme().text : context.colour(plot_.nodes[node].ink);
}

QRectF FlowDrawing::above_omission(const PaintContext& context, const QRectF& rect) const {
  return links_.size() == link_count_ ? rect : rect.adjusted(0, 0, 0, -context.line_height());
}

void FlowDrawing::write_omission(const PaintContext& context, const QRectF& rect) const {
  if (links_.size() == link_count_) return;
  const QString note = tr("The %1 heaviest of %2 links")
                           .arg(links_.size())
                           .arg(number_text(static_cast<double>(link_count_), NumberStyle::Count));
  context.write({note, rect, Qt::AlignRight | Qt::AlignBottom, context.theme().muted});
}

void FlowDrawing::set_shapes(std::vector<QPainterPath> nodes, std::vector<LinkShape> links) {
  node_shapes_ = std::move(nodes);
  link_shapes_ = std::move(links);
}

std::vector<QPointF> FlowDrawing::stops() const {
  std::vector<QPointF> places;
  for (const QPainterPath& shape : node_shapes_) {
    const QPointF middle = shape.boundingRect().center();
    if (!shape.isEmpty() && area().contains(middle)) places.push_back(middle);
  }
  return places;
}

Hit FlowDrawing::hit_plot(QPointF place) const {
  if (!area().contains(place)) return {};
  for (const double slack : {0, 4}) {
    for (std::size_t node = 0; node < node_shapes_.size(); ++node) {
      const QPainterPath& shape = node_shapes_[node];
      if (shape.isEmpty() || !shape.boundingRect().adjusted(-slack, -slack, slack, slack).contains(place)) continue;
      const std::string& name = plot_.nodes[node].name;
      return {.title = one_line(name), .readings = readings_of(node), .outline = shape, .pick = name};
    }
  }
  // The lightest first, since it is the hardest to point at.
  const QRectF near(place - QPointF(1.5, 1.5), QSizeF(3, 3));
  for (auto drawn = link_shapes_.rbegin(); drawn != link_shapes_.rend(); ++drawn) {
    if (!drawn->shape.intersects(near)) continue;
    const FlowNode& from = plot_.nodes[drawn->link->from];
    return {
        .title = tr("%1 → %2").arg(one_line(from.name), one_line(plot_.nodes[drawn->link->to].name)),
        .readings = {{one_line(plot_.weight.title), number_text(drawn->link->weight, plot_.weight.style), from.ink}},
        .outline = drawn->shape};
  }
  return {};
}

}  // namespace assay::ui
