#include "ui/charts/marks/marker_layer.h"

#include <algorithm>
#include <numeric>

#include "ui/charts/painting/figure_access.h"

namespace assay::ui {
namespace {

QPen reference_pen(const Theme& theme) { return {theme.muted, 1, Qt::DashLine, Qt::FlatCap}; }

void paint_handle(const PaintContext& context, const QRectF& tag, const QString& label) {
  const Theme& theme = context.theme();
  context.rounded(tag, tag.height() / 2, theme.text);
  context.painter().setBrush(theme.surface);
  const double y = tag.center().y();
  for (const auto& [tip, foot] : {std::pair{tag.left() + 5, tag.left() + 9}, {tag.right() - 5, tag.right() - 9}}) {
    context.painter().drawPolygon(QPolygonF({{tip, y}, {foot, y - 3}, {foot, y + 3}}));
  }
  context.write({label, tag.adjusted(13, 0, -13, 0), Qt::AlignCenter, theme.surface});
}

}  // namespace

MarkerLayer::MarkerLayer(const Figure& figure) : markers_(markers_of(figure)) {}

void MarkerLayer::include_in(Extent& extent) const {
  for (const Marker& marker : markers_) extent.include(marker.x);
}

void MarkerLayer::paint_upright(const PaintContext& context, const PlotAxes& axes, const Axis& axis,
                                const Extent& data) {
  const Theme& theme = context.theme();
  axis_ = axes.x;
  area_ = axes.area;
  lowest_ = axis.min.value_or(data.low);
  highest_ = axis.max.value_or(data.high);
  tags_.assign(markers_.size(), {});
  std::vector<std::size_t> order(markers_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_partition(order, [&](std::size_t i) { return !markers_[i].view_key.empty(); });
  for (const std::size_t i : order) {
    const double x = pixel(i);
    if (!axis_.shows(x)) continue;
    tags_[i] = free_tag(context, markers_[i], x);
    context.line(
        {x, area_.top()}, {x, area_.bottom()},
        markers_[i].view_key.empty() ? reference_pen(theme) : QPen(theme.text, 1.5, Qt::SolidLine, Qt::FlatCap));
  }
  for (const std::size_t i : order) {
    if (tags_[i].isEmpty()) continue;
    const QString label = one_line(markers_[i].label);
    if (has_handle(markers_[i])) {
      paint_handle(context, tags_[i], label);
    } else {
      context.write_on_background(
          {label, tags_[i], Qt::AlignLeft, markers_[i].view_key.empty() ? theme.muted : theme.text});
    }
  }
}

void MarkerLayer::paint_level(const PaintContext& context, const PlotAxes& axes) const {
  const QRectF& area = axes.area;
  const double height = context.line_height();
  for (const Marker& marker : markers_) {
    const double y = axes.y.pixel(marker.x);
    if (!axes.y.shows(y)) continue;
    context.line({area.left(), y}, {area.right(), y}, reference_pen(context.theme()));
    const QRectF box(area.left(), y - height - 1 < area.top() ? y + 1 : y - height - 1, area.width() - 4, height);
    context.write_on_background({one_line(marker.label), box, Qt::AlignRight, context.theme().muted});
  }
}

/// A place for the marker's label that no other has taken: a handle astride the line, or words beside it.
QRectF MarkerLayer::free_tag(const PaintContext& context, const Marker& marker, double x) const {
  const double width =
      std::min(context.width_of(one_line(marker.label)) + (has_handle(marker) ? 28 : 1), area_.width());
  const double beside = x + 6 + width > area_.right() ? x - 6 - width : x + 6;
  const double left = has_handle(marker) ? x - width / 2 : beside;
  QRectF tag(std::max(area_.left(), std::min(left, area_.right() - width)), area_.top(), width,
             context.line_height() + 3);
  while (std::ranges::any_of(tags_, [&](const QRectF& other) { return other.intersects(tag); })) {
    tag.translate(0, tag.height() + 1);
  }
  return tag.bottom() < area_.bottom() ? tag : QRectF();
}

std::optional<Hit> MarkerLayer::hit(QPointF place) const {
  std::optional<Hit> fixed;
  for (std::size_t i = 0; i < tags_.size() && area_.contains(place); ++i) {
    const Marker& marker = markers_[i];
    const bool on_line = std::abs(pixel(i) - place.x()) <= 6;
    if (!on_line && !tags_[i].contains(place)) continue;
    Hit hit{.title = one_line(marker.label), .readings = {{axis_.spec.title, number_text(marker.x, axis_.spec.style)}}};
    if (has_handle(marker)) {
      hit.marker = i;
      return hit;
    }
    if (place.y() <= tags_[i].bottom()) fixed = hit;
  }
  return fixed;
}

std::vector<QPointF> MarkerLayer::stops() const {
  std::vector<QPointF> places;
  for (std::size_t i = 0; i < tags_.size(); ++i) {
    if (axis_.shows(pixel(i))) places.emplace_back(pixel(i), area_.top() + 2);
  }
  return places;
}

double MarkerLayer::value_at(double x) const {
  if (tags_.empty()) return blank;
  const double place = std::clamp(x, area_.left(), area_.right());
  return rounded_in_range(axis_.scale.value(place), step_at(place, 1));
}

double MarkerLayer::nudged(std::size_t marker, int steps) const {
  if (tags_.empty() || !std::isfinite(pixel(marker))) return value_at(area_.center().x());
  const double step = step_at(pixel(marker), area_.width() / 30);
  return rounded_in_range(markers_[marker].x + steps * step, step);
}

/// The power of ten just under what so many pixels span.
double MarkerLayer::step_at(double place, double pixels) const {
  const Scale& scale = axis_.scale;
  const double step = std::pow(10.0, std::floor(std::log10(scale.value(place + pixels) - scale.value(place))));
  return axis_.spec.style == NumberStyle::Count ? std::max(step, 1.0) : step;
}

double MarkerLayer::rounded_in_range(double value, double step) const {
  // Dividing by a whole number gives 0.35, where multiplying by 0.01 would give 0.35000000000000003.
  const double per_unit = std::round(1 / step);
  const double rounded = step < 1 ? std::round(value * per_unit) / per_unit : std::round(value / step) * step;
  return std::max(lowest_, std::min(rounded, highest_));
}

}  // namespace assay::ui
