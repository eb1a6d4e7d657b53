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
    include_series(shown_series(plot_.series, {}), x_extent_, unused);
  }

  std::vector<QPointF> stops() const override {
    constexpr std::size_t most_stops = 41;
    std::vector<QPointF> all;
    for (const Series* series : shown_) {
      std::vector<QPointF> places;
      for (std::size_t i = 0; i < series->x.size(); ++i) {
        places.push_back(axes_.point(series->x[i], number_at(series->y, i)));
      }
      append(all, spread_within(area(), std::move(places), most_stops));
    }
    for (const Marker& marker : plot_.markers) {
      const double x = axes_.x.pixel(marker.x);
      if (axes_.x.shows(x)) all.emplace_back(x, area().top() + 2);
    }
    return all;
  }

  double marker_pixel(std::size_t marker) const override { return axes_.x.pixel(plot_.markers[marker].x); }

  double marker_value(double x) const override {
    const double place = std::clamp(x, area().left(), area().right());
    return rounded_in_range(axes_.x.scale.value(place), step_at(place, 1));
  }

  double nudged_marker(std::size_t marker, int steps) const override {
    const double x = plot_.markers[marker].x;
    if (!std::isfinite(axes_.x.pixel(x))) return marker_value(area().center().x());
    const double step = step_at(axes_.x.pixel(x), area().width() / 30);
    return rounded_in_range(x + steps * step, step);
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
    const Scale& scale = axes_.x.scale;
    const double step = std::pow(10.0, std::floor(std::log10(scale.value(place + pixels) - scale.value(place))));
    return plot_.x.style == NumberStyle::Count ? std::max(step, 1.0) : step;
  }

  double rounded_in_range(double value, double step) const {
    // Dividing by a whole number gives 0.35, where multiplying by 0.01 would give 0.35000000000000003.
    const double per_unit = std::round(1 / step);
    const double rounded = step < 1 ? std::round(value * per_unit) / per_unit : std::round(value / step) * step;
    return std::max(plot_.x.min.value_or(x_extent_.low), std::min(rounded, plot_.x.max.value_or(x_extent_.high)));
  }

  QRectF paint_plot(const PaintContext& context, const QRectF& rect, const FigureLook& look) override {
    shown_ = shown_series(plot_.series, look);
    Extent x = x_extent_;
    Extent y;
    include_series(shown_, x, y);
    for (const Marker& marker : plot_.markers) x.include(marker.x);
    AxisSpec upright = number_axis(plot_.y, y);
    if (upright.low == 0 && contains(shown_, Mark::Columns, &Series::mark)) upright.padding_low = 0;
    if (!plot_.markers.empty()) upright.padding_high += context.line_height() + 2;
    Chart chart(context, rect, number_axis(plot_.x, x), upright, window_of(look, closest_zoom()));
    axes_ = chart.axes();
    chart.paint_grid();
    paint_series(context, chart, shown_, figure().highlight);
    chart.paint_labels();
    paint_markers(context);
    return axes_.area;
  }

  void paint_markers(const PaintContext& context) {
    const Theme& theme = context.theme();
    const QRectF& inside = axes_.area;
    tags_.assign(plot_.markers.size(), {});
    std::vector<std::size_t> order(plot_.markers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t i) { return !plot_.markers[i].view_key.empty(); });
    for (const std::size_t i : order) {
      const double x = axes_.x.pixel(plot_.markers[i].x);
      if (!axes_.x.shows(x)) continue;
      tags_[i] = free_tag(context, plot_.markers[i], x);
      const bool draggable = !plot_.markers[i].view_key.empty();
      context.line({x, inside.top()}, {x, inside.bottom()},
                   draggable ? QPen(theme.text, 1.5, Qt::SolidLine, Qt::FlatCap)
                             : QPen(theme.muted, 1, Qt::DashLine, Qt::FlatCap));
    }
    for (const std::size_t i : order) {
      if (tags_[i].isEmpty()) continue;
      const QString label = one_line(plot_.markers[i].label);
      if (!plot_.markers[i].view_key.empty()) {
        paint_handle(context, tags_[i], label);
      } else if (!label.isEmpty()) {
        context.write_on_background({label, tags_[i], Qt::AlignLeft, theme.muted});
      }
    }
  }

  /// A place for the marker's label that no other has taken: a handle astride the line, or words beside it.
  QRectF free_tag(const PaintContext& context, const Marker& marker, double x) const {
    const QRectF& inside = axes_.area;
    const bool draggable = !marker.view_key.empty();
    const double width = std::min(context.width_of(one_line(marker.label)) + (draggable ? 28 : 1), inside.width());
    const double beside = x + 6 + width > inside.right() ? x - 6 - width : x + 6;
    const double left = draggable ? x - width / 2 : beside;
    QRectF tag(std::max(inside.left(), std::min(left, inside.right() - width)), inside.top(), width,
               context.line_height() + 3);
    while (std::ranges::any_of(tags_, [&](const QRectF& other) { return other.intersects(tag); })) {
      tag.translate(0, tag.height() + 1);
    }
    return tag.bottom() < inside.bottom() ? tag : QRectF();
  }

  static void paint_handle(const PaintContext& context, const QRectF& tag, const QString& label) {
    const Theme& theme = context.theme();
    context.rounded(tag, tag.height() / 2, theme.text);
    context.painter().setBrush(theme.surface);
    const double y = tag.center().y();
    for (const auto& [tip, foot] : {std::pair{tag.left() + 5, tag.left() + 9}, {tag.right() - 5, tag.right() - 9}}) {
      context.painter().drawPolygon(QPolygonF({{tip, y}, {foot, y - 3}, {foot, y + 3}}));
    }
    context.write({label, tag.adjusted(13, 0, -13, 0), Qt::AlignCenter, theme.surface});
  }

  Hit hit_plot(QPointF place) const override {
    if (!area().contains(place)) return {};
    std::optional<Hit> fixed;
    for (std::size_t i = 0; i < plot_.markers.size(); ++i) {
      const Marker& marker = plot_.markers[i];
      const bool on_line = std::abs(axes_.x.pixel(marker.x) - place.x()) <= 6;
      if (!on_line && !tags_[i].contains(place)) continue;
      Hit hit{.title = one_line(marker.label),
              .readings = {{axes_.x.spec.title, number_text(marker.x, plot_.x.style)}}};
      if (!marker.view_key.empty()) {
        append(hit.readings, hit_series(axes_, shown_, {axes_.x.pixel(marker.x), place.y()}).readings);
        hit.readings.push_back({.name = tr("Drag to move")});
        hit.marker = i;
        return hit;
      }
      if (place.y() <= tags_[i].bottom()) fixed = hit;
    }
    return fixed ? *fixed : hit_series(axes_, shown_, place);
  }

  const XyPlot& plot_;
  Extent x_extent_;  ///< of x, over hidden series too, so that hiding one does not move the others sideways
  SeriesList shown_;
  PlotAxes axes_;
  std::vector<QRectF> tags_;
};

}  // namespace

std::unique_ptr<Drawing> xy_drawing(const Figure& figure) { return std::make_unique<XyDrawing>(figure); }

}  // namespace assay::ui
