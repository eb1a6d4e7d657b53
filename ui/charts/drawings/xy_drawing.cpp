#include <algorithm>
#include <numeric>

#include "ui/charts/axes/zoom.h"
#include "ui/charts/drawings/drawings.h"
#include "ui/charts/marks/series_hit.h"
#include "ui/charts/marks/series_marks.h"

namespace assay::ui {
namespace {

class XyDrawing : public Drawing {
 public:
  explicit XyDrawing(const Figure& figure) : Drawing(figure), plot_(std::get<XyPlot>(figure.plot)) {
    for (const Series& series : plot_.series) add_to_legend({series.name, series.ink, series.mark});
    Extent unused;
    include_series(shown_series(plot_.series, {}), reach_, unused);
  }

  std::vector<QPointF> stops() const override {
    constexpr std::size_t most_stops = 41;
    std::vector<QPointF> all;
    for (const Series* series : shown_) {
      std::vector<QPointF> places;
      for (std::size_t i = 0; i < series->x.size(); ++i) {
        places.push_back(frame_.point(series->x[i], number_at(series->y, i)));
      }
      append(all, spread_within(area(), std::move(places), most_stops));
    }
    for (const Marker& marker : plot_.markers) {
      const double x = frame_.x().pixel(marker.x);
      if (frame_.x().shows(x)) all.emplace_back(x, area().top() + 2);
    }
    return all;
  }

  double marker_pixel(std::size_t marker) const override { return frame_.x().pixel(plot_.markers[marker].x); }

  double marker_value(double x) const override {
    const double place = std::clamp(x, area().left(), area().right());
    return rounded_within_reach(frame_.x().scale.value(place), step_at(place, 1));
  }

  double nudged_marker(std::size_t marker, int steps) const override {
    const double x = plot_.markers[marker].x;
    if (!std::isfinite(frame_.x().pixel(x))) return marker_value(area().center().x());
    const double step = step_at(frame_.x().pixel(x), area().width() / 30);
    return rounded_within_reach(x + steps * step, step);
  }

 private:
  bool has_data() const override {
    return std::ranges::any_of(plot_.series, [](const Series& series) {
      for (std::size_t i = 0; i < series.x.size(); ++i) {
        if (std::isfinite(series.x[i]) && !is_blank(number_at(series.y, i))) return true;
      }
      return false;
    });
  }

  /// The power of ten just under what so many pixels span.
  double step_at(double place, double pixels) const {
    const Scale& scale = frame_.x().scale;
    const double step = std::pow(10.0, std::floor(std::log10(scale.value(place + pixels) - scale.value(place))));
    return plot_.x.style == NumberStyle::Count ? std::max(step, 1.0) : step;
  }

  double rounded_within_reach(double value, double step) const {
    // Dividing by a whole number gives 0.35, where multiplying by 0.01 would give 0.35000000000000003.
    const double per_unit = std::round(1 / step);
    const double rounded = step < 1 ? std::round(value * per_unit) / per_unit : std::round(value / step) * step;
    return std::max(plot_.x.min.value_or(reach_.low), std::min(rounded, plot_.x.max.value_or(reach_.high)));
  }

  QRectF paint_plot(const Easel& easel, const QRectF& rect, const FigureLook& look) override {
    shown_ = shown_series(plot_.series, look);
    Extent x = reach_;
    Extent y;
    include_series(shown_, x, y);
    for (const Marker& marker : plot_.markers) x.include(marker.x);
    Ruler upright = number_ruler(plot_.y, y);
    if (upright.low == 0 && contains(shown_, Mark::Columns, &Series::mark)) upright.room_below = 0;
    if (!plot_.markers.empty()) upright.room_above += easel.line_height() + 2;
    frame_ = Frame(easel, rect, number_ruler(plot_.x, x), upright, window_of(look, closest_zoom()));
    frame_.paint_ground(easel);
    paint_series(easel, frame_, shown_, figure().highlight);
    frame_.paint_axes(easel);
    paint_markers(easel);
    return frame_.area();
  }

  void paint_markers(const Easel& easel) {
    const Theme& theme = easel.theme();
    const QRectF& inside = frame_.area();
    tags_.assign(plot_.markers.size(), {});
    std::vector<std::size_t> order(plot_.markers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t i) { return !plot_.markers[i].view_key.empty(); });
    for (const std::size_t i : order) {
      const double x = frame_.x().pixel(plot_.markers[i].x);
      if (!frame_.x().shows(x)) continue;
      tags_[i] = free_tag(easel, plot_.markers[i], x);
      const bool draggable = !plot_.markers[i].view_key.empty();
      easel.line({x, inside.top()}, {x, inside.bottom()},
                 draggable ? QPen(theme.text, 1.5, Qt::SolidLine, Qt::FlatCap)
                           : QPen(theme.muted, 1, Qt::DashLine, Qt::FlatCap));
    }
    for (const std::size_t i : order) {
      if (tags_[i].isEmpty()) continue;
      const QString label = one_line(plot_.markers[i].label);
      if (!plot_.markers[i].view_key.empty()) {
        paint_handle(easel, tags_[i], label);
      } else if (!label.isEmpty()) {
        easel.write_on_patch({label, tags_[i], Qt::AlignLeft, theme.muted});
      }
    }
  }

  /// A place for the marker's label that no other has taken: a handle astride the line, or words beside it.
  QRectF free_tag(const Easel& easel, const Marker& marker, double x) const {
    const QRectF& inside = frame_.area();
    const bool draggable = !marker.view_key.empty();
    const double width = std::min(easel.width_of(one_line(marker.label)) + (draggable ? 28 : 1), inside.width());
    const double beside = x + 6 + width > inside.right() ? x - 6 - width : x + 6;
    const double left = draggable ? x - width / 2 : beside;
    QRectF tag(std::max(inside.left(), std::min(left, inside.right() - width)), inside.top(), width,
               easel.line_height() + 3);
    while (std::ranges::any_of(tags_, [&](const QRectF& other) { return other.intersects(tag); })) {
      tag.translate(0, tag.height() + 1);
    }
    return tag.bottom() < inside.bottom() ? tag : QRectF();
  }

  static void paint_handle(const Easel& easel, const QRectF& tag, const QString& label) {
    const Theme& theme = easel.theme();
    easel.rounded(tag, tag.height() / 2, theme.text);
    easel.painter().setBrush(theme.surface);
    const double y = tag.center().y();
    for (const auto& [tip, foot] : {std::pair{tag.left() + 5, tag.left() + 9}, {tag.right() - 5, tag.right() - 9}}) {
      easel.painter().drawPolygon(QPolygonF({{tip, y}, {foot, y - 3}, {foot, y + 3}}));
    }
    easel.write({label, tag.adjusted(13, 0, -13, 0), Qt::AlignCenter, theme.surface});
  }

  Hit hit_plot(QPointF place) const override {
    if (!area().contains(place)) return {};
    std::optional<Hit> fixed;
    for (std::size_t i = 0; i < plot_.markers.size(); ++i) {
      const Marker& marker = plot_.markers[i];
      const bool on_line = std::abs(frame_.x().pixel(marker.x) - place.x()) <= 6;
      if (!on_line && !tags_[i].contains(place)) continue;
      Hit hit{.title = one_line(marker.label),
              .readings = {{frame_.x().ruler.title, number_text(marker.x, plot_.x.style)}}};
      if (!marker.view_key.empty()) {
        append(hit.readings, hit_series(frame_, shown_, {frame_.x().pixel(marker.x), place.y()}).readings);
        hit.readings.push_back({.name = tr("Drag to move")});
        hit.marker = i;
        return hit;
      }
      if (place.y() <= tags_[i].bottom()) fixed = hit;
    }
    return fixed ? *fixed : hit_series(frame_, shown_, place);
  }

  const XyPlot& plot_;
  Extent reach_;  ///< of x, over hidden series too, so that hiding one does not move the others sideways
  SeriesList shown_;
  Frame frame_;
  std::vector<QRectF> tags_;
};

}  // namespace

std::unique_ptr<Drawing> xy_drawing(const Figure& figure) { return std::make_unique<XyDrawing>(figure); }

}  // namespace assay::ui
