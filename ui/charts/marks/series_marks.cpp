#include "ui/charts/marks/series_marks.h"

#include <algorithm>

#include "ui/charts/marks/chart_layer.h"
#include "ui/charts/marks/thinning.h"
#include "ui/charts/painting/figure_access.h"

namespace assay::ui {
namespace {

bool is_line(const Series& series) { return series.mark == Mark::Line || series.mark == Mark::DashedLine; }
bool has_few_columns(const Series& series) { return series.x.size() <= 12; }
bool is_placed(QPointF point) { return !is_blank(point.x()) && !is_blank(point.y()); }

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

QPolygonF places_of(const Frame& frame, const Series& series, const std::vector<double>& heights) {
  QPolygonF places;
  for (std::size_t i = 0; i < series.x.size(); ++i) places.append(frame.point(series.x[i], number_at(heights, i)));
  return places;
}

/// Calls `use(first, count)` for each stretch without a gap in either line.
template <class Use>
void for_each_run(const QPolygonF& a, const QPolygonF& b, Use use) {
  qsizetype first = 0;
  for (qsizetype i = 0; i <= a.size(); ++i) {
    if (i < a.size() && is_placed(a[i]) && is_placed(b[i])) continue;
    if (i > first) use(first, i - first);
    first = i + 1;
  }
}

/// Without the points at either end that a zoom has put out of sight.
QPolygonF visible_part(const QPolygonF& line, const QRectF& area) {
  const auto unseen = [&](qsizetype i) {
    return std::max(line[i].x(), line[i + 1].x()) < area.left() ||
           std::min(line[i].x(), line[i + 1].x()) > area.right();
  };
  qsizetype first = 0;
  qsizetype last = line.size() - 1;
  while (first + 1 < last && unseen(first)) ++first;
  while (first + 1 < last && unseen(last - 1)) --last;
  return thinned(line.mid(first, last - first + 1));
}

double point_diameter(Mark mark, std::size_t count) {
  if (count > 300) return 4.5;
  if (count > 30) return 6;
  return mark == Mark::Points && count < 4 ? 10 : 8;
}

class SeriesPainter {
 public:
  SeriesPainter(const Easel& easel, const Frame& frame, const SeriesList& all, const std::string& highlight)
      : easel_(easel), frame_(frame), layer_(easel.painter(), frame.area()), all_(all) {
    for (const Series* series : all) {
      if (series->mark == Mark::Columns) columns_.push_back(series);
      if (!highlight.empty() && series->name == highlight) highlight_ = highlight;
    }
    std::ranges::stable_partition(all_, [&](const Series* series) { return is_faded(*series); });
  }

  void paint() {
    for (const Series* series : columns_) add_columns(*series);
    for (const Series* series : all_) add_band(*series);
    layer_.flush();
    for (const Series* series : all_) paint_error_bars(*series);
    for (const Series* series : all_) add_line(*series);
    for (const Series* series : all_) add_points(*series);
    layer_.flush();
  }

 private:
  bool is_faded(const Series& series) const { return !highlight_.empty() && series.name != highlight_; }
  QColor colour_of(const Series& series) const { return easel_.colour(series.ink, is_faded(series)); }

  /// A few columns stand side by side. Histograms lie over each other, to compare their shapes.
  bool stand_apart() const {
    return std::ranges::all_of(columns_, [](const Series* one) { return has_few_columns(*one) || !one->low.empty(); });
  }

  /// The left and right of a column at `x`.
  std::pair<double, double> sides(const Series& series, double x, double spacing) const {
    const double right = frame_.x().pixel(x + spacing / 2);
    const double middle = frame_.x().pixel(x);
    const double slot = 2 * (right - middle);
    const bool grouped = columns_.size() > 1 && stand_apart();
    const double hairline = slot > 5 ? 1 : 0;
    const double breadth = grouped || has_few_columns(series) ? 0.84 * slot : slot - hairline;
    const double width = grouped ? breadth / static_cast<double>(columns_.size()) : breadth;
    const auto lane = grouped ? std::ranges::find(columns_, &series) - columns_.begin() : 0;
    const double left = middle - breadth / 2 + static_cast<double>(lane) * width;
    return {left, left + width};
  }

  void add_columns(const Series& series) {
    const double foot = frame_.y().ruler.logarithmic ? frame_.area().bottom() : frame_.y().pixel(0);
    const double spacing = column_spacing(series);
    const QPolygonF tops = places_of(frame_, series, series.y);
    QPolygonF outline;
    for (qsizetype i = 0; i < tops.size(); ++i) {
      if (!is_placed(tops[i])) continue;
      const auto [left, right] = sides(series, series.x[i], spacing);
      const double top = tops[i].y();
      outline << QPointF(left, foot) << QPointF(left, top) << QPointF(right, top) << QPointF(right, foot);
    }
    if (outline.isEmpty()) return;
    layer_.add_area(outline.size() > 2000 ? thinned(outline) : outline, QPolygonF({outline.first(), outline.last()}),
                    translucent(colour_of(series), columns_.size() == 1 || stand_apart() ? 0.92 : 0.55));
  }

  void add_band(const Series& series) {
    if (!has_band(series) || series.low.empty()) return;
    const QPolygonF low = places_of(frame_, series, series.low);
    const QPolygonF high = places_of(frame_, series, series.high);
    for_each_run(low, high, [&](qsizetype first, qsizetype count) {
      layer_.add_area(visible_part(high.mid(first, count), frame_.area()),
                      visible_part(low.mid(first, count), frame_.area()), translucent(colour_of(series), 0.18));
    });
  }

  void paint_error_bars(const Series& series) const {
    if (has_band(series) || series.low.empty()) return;
    QPolygonF low = places_of(frame_, series, series.low);
    QPolygonF high = places_of(frame_, series, series.high);
    const bool columns = series.mark == Mark::Columns;
    const double spacing = column_spacing(series);
    const QColor colour = columns ? easel_.theme().text : mixed(colour_of(series), easel_.theme().surface, 0.3);
    for (qsizetype i = 0; i < low.size(); ++i) {
      if (columns) {
        const auto [left, right] = sides(series, series.x[i], spacing);
        low[i].rx() = high[i].rx() = (left + right) / 2;
      }
      if (frame_.x().shows(low[i].x())) paint_error_bar(easel_, low[i], high[i], 3, colour);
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
    const QPolygonF places = places_of(frame_, series, series.y);
    QPolygonF alone;
    for_each_run(places, places, [&](qsizetype first, qsizetype count) {
      if (count == 1) return alone.append(places[first]);
      layer_.add_line(visible_part(places.mid(first, count), frame_.area()), pen);
    });
    if (!alone.isEmpty()) layer_.add_points(alone, 6, pen.color(), easel_.theme().surface);
  }

  void add_points(const Series& series) {
    if (series.mark != Mark::Points && series.mark != Mark::LineAndPoints) return;
    const QPolygonF places = places_of(frame_, series, series.y);
    const std::vector<QPointF> shown = spread_within(frame_.area(), {places.begin(), places.end()}, 5000);
    const auto count = static_cast<double>(shown.size());
    if (shown.empty() || (series.mark == Mark::LineAndPoints && count > frame_.area().width() / 5)) return;
    layer_.add_points(QList<QPointF>(shown.begin(), shown.end()), point_diameter(series.mark, shown.size()),
                      translucent(colour_of(series), count > 100 ? 0.7 : 1), easel_.theme().surface);
  }

  const Easel& easel_;
  const Frame& frame_;
  ChartLayer layer_;
  SeriesList all_;
  SeriesList columns_;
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

void include_series(const SeriesList& series, Extent& x, Extent& y) {
  for (const Series* one : series) {
    x.include(one->x);
    for (const auto* heights : {&one->y, &one->low, &one->high}) y.include(*heights);
    if (one->mark != Mark::Columns) continue;
    y.include(0);
    const bool whole = x.whole;
    const double half = column_spacing(*one) / 2;
    for (const double middle : one->x) {
      x.include(middle - half);
      x.include(middle + half);
    }
    x.whole = whole;
  }
}

void paint_series(const Easel& easel, const Frame& frame, const SeriesList& series, const std::string& highlight) {
  SeriesPainter(easel, frame, series, highlight).paint();
}

void paint_error_bar(const Easel& easel, QPointF low, QPointF high, double cap, const QColor& colour) {
  if (!is_placed(low) || !is_placed(high) || low == high) return;
  const QPointF arm = low.x() == high.x() ? QPointF(cap, 0) : QPointF(0, cap);
  easel.painter().setPen(QPen(colour, 1.2, Qt::SolidLine, Qt::FlatCap));
  easel.painter().drawLines(QList<QLineF>{{low, high}, {low - arm, low + arm}, {high - arm, high + arm}});
}

std::vector<QPointF> spread_within(const QRectF& area, std::vector<QPointF> places, std::size_t most) {
  std::erase_if(places, [&](QPointF place) { return !is_placed(place) || !area.contains(place); });
  if (places.size() <= most) return places;
  std::vector<QPointF> spread;
  for (std::size_t i = 0; i < most; ++i) spread.push_back(places[i * (places.size() - 1) / (most - 1)]);
  return spread;
}

}  // namespace assay::ui
