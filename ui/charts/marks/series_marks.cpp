#include "ui/charts/marks/series_marks.h"

#include <algorithm>
#include <utility>

#include "ui/charts/marks/dots.h"
#include "ui/charts/marks/thinning.h"
#include "ui/charts/painting/figure_access.h"

namespace assay::ui {
namespace {

/// Qt Charts makes an item of every point. More than these are a cloud.
constexpr qsizetype most_scatter_points = 400;

bool is_line(const Series& series) { return series.mark == Mark::Line || series.mark == Mark::DashedLine; }
bool has_few_columns(const Series& series) { return series.x.size() <= 12; }
bool is_placed(QPointF point) { return !is_blank(point.x()) && !is_blank(point.y()); }

constexpr double band_opacity = 0.18;

/// Many close points with error bars would be a thicket, so they get a band.
bool has_band(const Series& series) {
  return is_line(series) || (series.mark == Mark::LineAndPoints && series.x.size() > 40);
}

/// The least distance between the series' columns.
double column_spacing(const Series& series) {
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t i = 1; i < series.x.size(); ++i) {
    const double step = std::abs(series.x[i] - series.x[i - 1]);
    if (step > 0) least = std::min(least, step);
  }
  return std::isfinite(least) ? least : std::max(1.0, std::abs(number_at(series.x, 0)) * 1e-6);
}

QPolygonF places_of(const PlotAxes& axes, const Series& series, const std::vector<double>& heights) {
  QPolygonF places;
  for (std::size_t i = 0; i < series.x.size(); ++i) places.append(axes.point(series.x[i], number_at(heights, i)));
  return places;
}

/// Calls `use(part_of_a, part_of_b)` for each stretch in sight that has no gap in either line. Each is a series of
/// Qt Charts, so a gap too narrow to see does not start another.
template <class Use>
void for_each_stretch(const QPolygonF& a, const QPolygonF& b, const QRectF& area, Use use) {
  const auto is_unseen = [&](qsizetype i) {
    const auto [left, right] =
        std::minmax({a[std::max<qsizetype>(i - 1, 0)].x(), a[i].x(), a[std::min(i + 1, a.size() - 1)].x()});
    return right < area.left() || left > area.right();
  };
  QPolygonF part_of_a;
  QPolygonF part_of_b;
  bool broken = false;
  for (qsizetype i = 0; i < a.size(); ++i) {
    if (!is_placed(a[i]) || !is_placed(b[i]) || is_unseen(i)) {
      broken = !part_of_a.isEmpty();
      continue;
    }
    if (std::exchange(broken, false) && std::abs(a[i].x() - part_of_a.last().x()) > 2) {
      use(std::exchange(part_of_a, {}), std::exchange(part_of_b, {}));
    }
    part_of_a.append(a[i]);
    part_of_b.append(b[i]);
  }
  if (!part_of_a.isEmpty()) use(part_of_a, part_of_b);
}

double point_diameter(Mark mark, qsizetype count) {
  if (count > 300) return 4.5;
  if (count > 30) return 6;
  return mark == Mark::Points && count < 4 ? 10 : 8;
}

/// Where the columns of a plot's series stand.
class ColumnLayout {
 public:
  ColumnLayout(const PlotAxes& axes, const SeriesList& all) : axes_(axes), columns_(all) {
    std::erase_if(columns_, [](const Series* series) { return series->mark != Mark::Columns; });
  }

  const SeriesList& series() const { return columns_; }

  /// A few columns stand side by side. Histograms lie over each other, to compare their shapes.
  bool stand_apart() const {
    return std::ranges::all_of(columns_, [](const Series* one) { return has_few_columns(*one) || !one->low.empty(); });
  }

  /// For each x. Its top is the column's end, also for one that hangs from zero, and is blank for a gap.
  std::vector<QRectF> boxes(const Series& series) const {
    const double foot = axes_.y.spec.logarithmic ? axes_.area.bottom() : axes_.y.pixel(0);
    const double spacing = column_spacing(series);
    const bool grouped = columns_.size() > 1 && stand_apart();
    const auto position = static_cast<double>(grouped ? std::ranges::find(columns_, &series) - columns_.begin() : 0);
    std::vector<QRectF> all;
    for (std::size_t i = 0; i < series.x.size(); ++i) {
      const QPointF top = axes_.point(series.x[i], number_at(series.y, i));
      const double slot = 2 * (axes_.x.pixel(series.x[i] + spacing / 2) - top.x());
      const double hairline = slot > 5 ? 1 : 0;
      const double breadth = grouped || has_few_columns(series) ? 0.84 * slot : slot - hairline;
      const double width = grouped ? breadth / static_cast<double>(columns_.size()) : breadth;
      all.emplace_back(top.x() - breadth / 2 + position * width, top.y(), width, foot - top.y());
    }
    return all;
  }

 private:
  const PlotAxes& axes_;
  SeriesList columns_;
};

class SeriesPainter {
 public:
  SeriesPainter(const PaintContext& context, Chart& chart, const SeriesList& all, const std::string& highlight)
      : context_(context), chart_(chart), axes_(chart.axes()), all_(all), columns_(axes_, all) {
    for (const Series* series : all) {
      if (!highlight.empty() && series->name == highlight) highlight_ = highlight;
    }
  }

  void paint() {
    add_areas();
    std::ranges::stable_partition(all_, [&](const Series* series) { return is_faded(*series); });
    for (const Series* series : columns_.series()) add_columns(*series);
    for (const Series* series : all_) add_band(*series);
    chart_.paint_series();
    for (const Series* series : all_) paint_error_bars(*series);
    for (const Series* series : all_) add_line(*series);
    for (const Series* series : all_) add_points(*series);
    chart_.paint_series();
  }

 private:
  bool is_faded(const Series& series) const { return !highlight_.empty() && series.name != highlight_; }
  QColor colour_of(const Series& series) const { return context_.colour(series.ink, is_faded(series)); }

  void add_areas() {
    QPolygonF floor;
    for (const Series* series : all_) {
      if (series->mark != Mark::Area) continue;
      QPolygonF top = places_of(axes_, *series, heights_of(all_, *series));
      top.removeIf(std::not_fn(is_placed));
      if (top.isEmpty()) continue;
      const double foot = axes_.y.spec.logarithmic ? axes_.area.bottom() : axes_.y.pixel(0);
      if (floor.isEmpty()) floor = {{top.first().x(), foot}, {top.last().x(), foot}};
      top = thinned(top);
      chart_.add_area(top, std::exchange(floor, top), translucent(colour_of(*series), 0.88));
    }
  }

  void add_columns(const Series& series) {
    QPolygonF outline;
    for (const QRectF& box : columns_.boxes(series)) {
      if (is_placed(box.topLeft())) outline << box.bottomLeft() << box.topLeft() << box.topRight() << box.bottomRight();
    }
    if (outline.isEmpty()) return;
    chart_.add_area(
        outline.size() > 2000 ? thinned(outline) : outline, QPolygonF({outline.first(), outline.last()}),
        translucent(colour_of(series), columns_.series().size() == 1 || columns_.stand_apart() ? 0.92 : 0.55));
  }

  void add_band(const Series& series) {
    if (!has_band(series) || series.low.empty()) return;
    const QPolygonF low = places_of(axes_, series, series.low);
    const QPolygonF high = places_of(axes_, series, series.high);
    for_each_stretch(high, low, axes_.area, [&](const QPolygonF& upper, const QPolygonF& lower) {
      chart_.add_area(thinned(upper), thinned(lower), translucent(colour_of(series), band_opacity));
    });
  }

  void paint_error_bars(const Series& series) const {
    if (has_band(series) || series.low.empty() || series.mark == Mark::Area) return;
    QPolygonF low = places_of(axes_, series, series.low);
    QPolygonF high = places_of(axes_, series, series.high);
    const bool columns = series.mark == Mark::Columns;
    const std::vector<QRectF> boxes = columns ? columns_.boxes(series) : std::vector<QRectF>();
    const QColor colour = columns ? context_.theme().text : mixed(colour_of(series), context_.theme().surface, 0.3);
    for (qsizetype i = 0; i < low.size(); ++i) {
      if (columns) low[i].rx() = high[i].rx() = boxes[i].center().x();
      if (axes_.x.shows(low[i].x())) paint_error_bar(context_, low[i], high[i], 3, colour);
    }
  }

  void add_line(const Series& series) {
    if (!is_line(series) && series.mark != Mark::LineAndPoints) return;
    const bool emphasised = !highlight_.empty() && !is_faded(series);
    const double usual_width = all_.size() > 8 ? 1.5 : 2;
    QPen pen(colour_of(series), emphasised ? 2.8 : usual_width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    if (series.mark == Mark::DashedLine) {
      pen.setWidthF(1.5);
      pen.setCapStyle(Qt::FlatCap);
      pen.setDashPattern({4, 3});
    }
    const QPolygonF places = places_of(axes_, series, series.y);
    QPolygonF alone;
    for_each_stretch(places, places, axes_.area, [&](const QPolygonF& line, const QPolygonF& /*same*/) {
      if (line.size() == 1) return alone.append(line.first());
      chart_.add_line(thinned(line), pen);
    });
    if (!alone.isEmpty()) chart_.add_scatter(alone, 6, pen.color());
  }

  void add_points(const Series& series) {
    if (series.mark != Mark::Points && series.mark != Mark::LineAndPoints) return;
    QPolygonF shown = places_of(axes_, series, series.y);
    shown.removeIf([&](QPointF place) { return !is_placed(place) || !axes_.area.contains(place); });
    const qsizetype count = shown.size();
    if (count == 0 || (series.mark == Mark::LineAndPoints && count > qRound(axes_.area.width() / 5))) return;
    const QColor colour = colour_of(series);
    if (count <= most_scatter_points) {
      return chart_.add_scatter(shown, point_diameter(series.mark, count), translucent(colour, count > 100 ? 0.7 : 1));
    }
    std::vector<Dot> dots;
    for (const QPointF& place : shown) dots.push_back({place, colour.rgb()});
    paint_dots(context_, axes_.area, dots);
  }

  const PaintContext& context_;
  Chart& chart_;
  const PlotAxes& axes_;
  SeriesList all_;
  ColumnLayout columns_;
  std::string highlight_;
};

}  // namespace

SeriesList shown_series(const std::vector<Series>& series, const FigureLook& look) {
  SeriesList shown;
  for (const Series& one : series) {
    if (!is_toggled(look, one.name)) shown.push_back(&one);
  }
  return shown;
}

double band_strength(const std::vector<Series>& all, const Series& series) {
  const auto is_banded = [](const Series& each) { return has_band(each) && !each.high.empty(); };
  if (!is_banded(series)) return 0;
  double clear = 1 - band_opacity;
  for (const Series& other : all) {
    if (is_banded(other) && other.ink == series.ink && other.x == series.x && other.high.back() > series.high.back())
      clear *= 1 - band_opacity;
  }
  return 1 - clear;
}

std::vector<double> heights_of(const SeriesList& all, const Series& series) {
  if (series.mark != Mark::Area) return series.y;
  std::vector<double> heights(series.x.size());
  for (const Series* layer : all) {
    for (std::size_t i = 0; i < heights.size() && layer->mark == Mark::Area; ++i) {
      if (!is_blank(number_at(layer->y, i))) heights[i] += layer->y[i];
    }
    if (layer == &series) break;
  }
  return heights;
}

std::vector<PlacedMark> series_marks(const PlotAxes& axes, const SeriesList& all, const Series& series,
                                     std::uint32_t within) {
  std::vector<PlacedMark> marks;
  if (series.mark == Mark::DashedLine) return marks;
  const QPolygonF tops = places_of(axes, series, heights_of(all, series));
  const auto boxes = series.mark == Mark::Columns ? ColumnLayout(axes, all).boxes(series) : std::vector<QRectF>();
  for (qsizetype i = 0; i < tops.size(); ++i) {
    if (!is_placed(tops[i])) continue;
    const MarkPlace place{series.x[i], within};
    marks.push_back(boxes.empty()
                        ? point_mark(place, tops[i])
                        : PlacedMark{place, boxes[i].normalized(), series.y[i] < 0 ? Qt::TopEdge : Qt::BottomEdge});
  }
  return marks;
}

void include_series(const SeriesList& series, Extent& x, Extent& y) {
  for (const Series* one : series) {
    x.include(one->x);
    y.include(heights_of(series, *one));
    for (const auto* ends : {&one->low, &one->high}) y.include(*ends);
    if (is_filled(one->mark)) y.include(0);
    if (one->mark != Mark::Columns) continue;
    const bool whole = x.whole;
    const double half = column_spacing(*one) / 2;
    for (const double middle : one->x) {
      x.include(middle - half);
      x.include(middle + half);
    }
    x.whole = whole;
  }
}

void paint_series(const PaintContext& context, Chart& chart, const SeriesList& series, const std::string& highlight) {
  SeriesPainter(context, chart, series, highlight).paint();
}

void paint_error_bar(const PaintContext& context, QPointF low, QPointF high, double cap, const QColor& colour) {
  if (!is_placed(low) || !is_placed(high) || low == high) return;
  const QPointF arm = low.x() == high.x() ? QPointF(cap, 0) : QPointF(0, cap);
  context.painter().setPen(QPen(colour, 1.2, Qt::SolidLine, Qt::FlatCap));
  context.painter().drawLines(QList<QLineF>{{low, high}, {low - arm, low + arm}, {high - arm, high + arm}});
}

std::vector<QPointF> spread_within(const QRectF& area, std::vector<QPointF> places, std::size_t most) {
  std::erase_if(places, [&](QPointF place) { return !is_placed(place) || !area.contains(place); });
  if (places.size() <= most) return places;
  std::vector<QPointF> spread;
  for (std::size_t i = 0; i < most; ++i) spread.push_back(places[i * (places.size() - 1) / (most - 1)]);
  return spread;
}

}  // namespace assay::ui
