#include "ui/charts/marks/thinning.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace assay::ui {
namespace {

/// Of each run of points within one column of pixels: the first, highest, lowest and last.
QPolygonF column_extremes(const QPolygonF& line) {
  QPolygonF kept;
  for (auto first = line.begin(); first != line.end();) {
    const auto end =
        std::find_if(first, line.end(), [&](QPointF point) { return std::abs(point.x() - first->x()) >= 1; });
    const auto [least, most] = std::minmax_element(first, end, [](QPointF a, QPointF b) { return a.y() < b.y(); });
    std::array chosen{first, std::min(least, most), std::max(least, most), end - 1};
    std::for_each(chosen.begin(), std::unique(chosen.begin(), chosen.end()), [&](auto point) { kept.append(*point); });
    first = end;
  }
  return kept;
}

double squared_distance(QPointF point, QPointF from, QPointF to) {
  const QPointF along = to - from;
  const double length = QPointF::dotProduct(along, along);
  const double share = length == 0 ? 0 : std::clamp(QPointF::dotProduct(point - from, along) / length, 0.0, 1.0);
  const QPointF gap = point - from - share * along;
  return QPointF::dotProduct(gap, gap);
}

/// Ramer, Douglas and Peucker's method. Appends what is kept after `first`, up to and with `last`.
void simplify(const QPolygonF& line, qsizetype first, qsizetype last, QPolygonF& kept) {
  constexpr double tolerance = 0.15;
  double greatest = tolerance * tolerance;
  qsizetype farthest = first;
  for (qsizetype i = first + 1; i < last; ++i) {
    const double distance = squared_distance(line[i], line[first], line[last]);
    if (distance <= greatest) continue;
    greatest = distance;
    farthest = i;
  }
  if (farthest == first) return kept.append(line[last]);
  simplify(line, first, farthest, kept);
  simplify(line, farthest, last, kept);
}

}  // namespace

QPolygonF thinned(const QPolygonF& line) {
  if (line.size() < 3) return line;
  const QPolygonF extremes = column_extremes(line);
  constexpr qsizetype stretch = 128;  // bounds the method's worst case, which is quadratic
  QPolygonF kept;
  kept.append(extremes.first());
  for (qsizetype first = 0; first + 1 < extremes.size(); first += stretch) {
    simplify(extremes, first, std::min(first + stretch, extremes.size() - 1), kept);
  }
  return kept;
}

}  // namespace assay::ui
