#include "core/explore/chart/smoother.h"

#include <algorithm>

#include "core/analysis/series.h"

namespace assay::explore {
namespace {

struct WeightedPoint {
  double x = 0;
  double y = 0;
  double weight = 0;
};

double local_line_at(double x, std::vector<WeightedPoint> points) {
  std::ranges::sort(points, {}, [&](const WeightedPoint& point) { return std::abs(point.x - x); });
  double all = 0;
  for (const WeightedPoint& point : points) all += point.weight;
  const double wanted = std::max(0.3 * all, std::min(0.75 * all, 60.0));
  std::size_t near = 0;
  for (double taken = 0; near < points.size() && (near < 4 || taken < wanted); ++near) taken += points[near].weight;
  points.resize(near);

  const double reach = 1.05 * std::abs(points.back().x - x);
  WeightedPoint centre;
  for (WeightedPoint& point : points) {
    point.x = (point.x - x) / reach;
    point.weight *= std::pow(1 - std::pow(std::abs(point.x), 3), 3);
    centre = {centre.x + point.weight * point.x, centre.y + point.weight * point.y, centre.weight + point.weight};
  }
  centre.x /= centre.weight;
  centre.y /= centre.weight;
  double squares = 0;
  double products = 0;
  for (const WeightedPoint& point : points) {
    squares += point.weight * (point.x - centre.x) * (point.x - centre.x);
    products += point.weight * (point.x - centre.x) * (point.y - centre.y);
  }
  return centre.y - products / squares * centre.x;
}

}  // namespace

Series smoothed(std::span<const double> places, std::span<const double> means, std::span<const double> rows,
                bool is_logarithmic) {
  std::vector<WeightedPoint> points;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const double x = is_logarithmic ? std::log(places[i]) : places[i];
    if (std::isfinite(x) && !is_blank(means[i])) points.push_back({x, means[i], rows[i]});
  }
  Series curve;
  constexpr int steps = 80;
  for (int step = 0; step <= steps && points.size() >= 4; ++step) {
    const double x = std::lerp(points.front().x, points.back().x, static_cast<double>(step) / steps);
    const double y = local_line_at(x, points);
    if (std::isfinite(y)) add_point(curve, is_logarithmic ? std::exp(x) : x, y);
  }
  return curve;
}

}  // namespace assay::explore
