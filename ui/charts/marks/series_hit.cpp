#include "ui/charts/marks/series_hit.h"

#include <algorithm>

#include "ui/charts/painting/figure_access.h"
#include "ui/common/text.h"

namespace assay::ui {
namespace {

constexpr std::size_t most_readings = 9;

struct NearPoint {
  const Series* series = nullptr;
  std::size_t index = 0;
  QPointF place;
};

/// A curve or column answers from anywhere above or below it, and a loose point only from close by.
std::optional<NearPoint> nearest_point(const PlotAxes& axes, const Series& series, const std::vector<double>& heights,
                                       QPointF place) {
  const bool loose = series.mark == Mark::Points;
  double least = loose ? 18 : std::numeric_limits<double>::infinity();
  std::optional<NearPoint> nearest;
  for (std::size_t i = 0; i < series.x.size(); ++i) {
    const QPointF point = axes.point(series.x[i], number_at(heights, i));
    const double distance = std::hypot(point.x() - place.x(), (point.y() - place.y()) * (loose ? 1 : 0.02));
    if (!(distance < least) || !axes.x.shows(point.x())) continue;
    least = distance;
    nearest = {&series, i, point};
  }
  return nearest;
}

}  // namespace

Hit hit_series(const PlotAxes& axes, const SeriesList& series, QPointF place) {
  std::vector<NearPoint> points;
  for (const Series* one : series) {
    if (const auto point = nearest_point(axes, *one, heights_of(series, *one), place)) points.push_back(*point);
  }
  if (points.empty()) return {};
  std::ranges::stable_sort(points, {}, [&](const NearPoint& point) {
    return QLineF(point.place, place).length() - (point.series->mark == Mark::Points ? 6 : 0);
  });
  const NearPoint best = points.front();
  std::erase_if(points, [&](const NearPoint& point) {
    const bool loose = point.series->mark == Mark::Points || best.series->mark == Mark::Points;
    return (loose ? QLineF(point.place, best.place).length() : std::abs(point.place.x() - best.place.x())) > 1.5;
  });
  points.resize(std::min(points.size(), most_readings));
  std::ranges::sort(points, {}, &NearPoint::series);

  const AxisSpec& x = axes.x.spec;
  const AxisSpec& y = axes.y.spec;
  const auto name = axes.x.name_at(best.place.x());
  QString x_text = name ? x.names[static_cast<qsizetype>(*name)] : number_text(best.series->x[best.index], x.style);
  if (best.index < best.series->x_labels.size()) x_text = one_line(best.series->x_labels[best.index]);
  Hit hit{.title = x.title.isEmpty() ? x_text : x.title + ": " + x_text, .pick = best.series->name};
  for (const auto& [one, index, point] : points) {
    const Estimate value{one->y[index], number_at(one->low, index), number_at(one->high, index)};
    hit.readings.push_back({one->name.empty() ? y.title : one_line(one->name), qt(in_words(value, y.style)), one->ink});
    if (axes.y.shows(point.y())) hit.outline.addEllipse(point, 4.5, 4.5);
  }
  return hit;
}

}  // namespace assay::ui
