#include "ui/charts/marks/chart_layer.h"

#include <QAreaSeries>
#include <QBarSet>
#include <QChart>
#include <QGraphicsScene>
#include <QHorizontalStackedBarSeries>
#include <QLineSeries>
#include <QScatterSeries>
#include <QStackedBarSeries>
#include <QValueAxis>
#include <algorithm>
#include <map>

namespace assay::ui {
namespace {

constexpr std::size_t most_series = 48;

/// A chart's y runs upwards. `replace` is a hundred times as quick as `append`.
template <class XySeries>
std::unique_ptr<XySeries> series_of(QPolygonF points) {
  for (QPointF& point : points) point.ry() = -point.y();
  auto series = std::make_unique<XySeries>();
  series->replace(points);
  return series;
}

void add_set(QAbstractBarSeries& series, const QList<double>& lengths, const QBrush& brush) {
  auto* set = new QBarSet({});
  set->append(lengths);
  set->setBrush(brush);
  set->setPen(Qt::NoPen);
  series.append(set);
}

}  // namespace

ChartLayer::ChartLayer(QPainter& painter, const QRectF& area) : painter_(painter), area_(area) {}

ChartLayer::~ChartLayer() = default;

bool ChartLayer::is_full() const { return series_.size() >= most_series; }

void ChartLayer::add_line(const QPolygonF& points, const QPen& pen) {
  if (is_full()) {
    painter_.setPen(pen);
    return painter_.drawPolyline(points);
  }
  auto line = series_of<QLineSeries>(points);
  line->setPen(pen);
  series_.push_back(std::move(line));
}

void ChartLayer::add_area(const QPolygonF& upper, const QPolygonF& lower, const QColor& colour) {
  if (is_full()) {
    QPolygonF outline = upper;
    std::ranges::reverse_copy(lower, std::back_inserter(outline));
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colour);
    return painter_.drawPolygon(outline);
  }
  auto area =
      std::make_unique<QAreaSeries>(series_of<QLineSeries>(upper).release(), series_of<QLineSeries>(lower).release());
  area->upperSeries()->setParent(area.get());
  area->lowerSeries()->setParent(area.get());
  area->setPen(Qt::NoPen);
  area->setBrush(colour);
  series_.push_back(std::move(area));
}

void ChartLayer::add_points(const QPolygonF& points, double diameter, const QColor& colour, const QColor& edge) {
  if (is_full() || points.size() > most_chart_items) {
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colour);
    for (const QPointF& point : points) painter_.drawEllipse(point, diameter / 2, diameter / 2);
    return;
  }
  auto scatter = series_of<QScatterSeries>(points);
  scatter->setMarkerSize(diameter);
  scatter->setBrush(colour);
  scatter->setPen(QPen(edge, 0.8));
  series_.push_back(std::move(scatter));
}

void ChartLayer::flush() { render({area_.left(), -area_.bottom(), area_.width(), area_.height()}); }

void ChartLayer::paint_lane(const Lane& lane) {
  const auto count = static_cast<qsizetype>(lane.bars.size());
  const double length = lane.horizontal ? area_.width() : area_.height();
  const auto along = [&](double pixel) {
    return std::clamp(lane.horizontal ? pixel - area_.left() : area_.bottom() - pixel, 0.0, length);
  };
  // A set has one colour and starts where the last ended, so an unpainted set lifts each bar to its start.
  QList<double> lifts(count);
  std::map<QRgb, QList<double>> lengths;
  for (qsizetype i = 0; i < count; ++i) {
    const LaneBar& bar = lane.bars[lane.horizontal ? count - 1 - i : i];
    lifts[i] = std::min(along(bar.from), along(bar.to));
    if (bar.from == bar.to) continue;
    lengths.try_emplace(bar.colour.rgba(), count).first->second[i] = std::abs(along(bar.to) - along(bar.from));
  }
  if (lengths.empty()) return;
  std::unique_ptr<QAbstractBarSeries> stack = std::make_unique<QStackedBarSeries>();
  if (lane.horizontal) stack = std::make_unique<QHorizontalStackedBarSeries>();
  stack->setBarWidth(lane.thickness / lane.pitch);
  add_set(*stack, lifts, Qt::NoBrush);
  for (const auto& [colour, set] : lengths) add_set(*stack, set, QColor::fromRgba(colour));
  series_.push_back(std::move(stack));

  const double last_middle = lane.first_middle + static_cast<double>(count - 1) * lane.pitch;
  render(lane.horizontal
             ? QRectF(0, (last_middle - area_.bottom()) / lane.pitch, length, area_.height() / lane.pitch)
             : QRectF((area_.left() - lane.first_middle) / lane.pitch, 0, area_.width() / lane.pitch, length));
}

void ChartLayer::render(const QRectF& ranges) {
  if (series_.empty()) return;
  QGraphicsScene scene;
  scene.setItemIndexMethod(QGraphicsScene::NoIndex);
  auto* chart = new QChart;
  scene.addItem(chart);
  chart->setBackgroundVisible(false);
  chart->legend()->hide();
  auto* x = new QValueAxis;
  auto* y = new QValueAxis;
  x->hide();
  y->hide();
  chart->addAxis(x, Qt::AlignBottom);
  chart->addAxis(y, Qt::AlignLeft);
  x->setRange(ranges.left(), ranges.right());
  y->setRange(ranges.top(), ranges.bottom());
  for (std::unique_ptr<QAbstractSeries>& owned : series_) {
    QAbstractSeries* series = owned.release();
    chart->addSeries(series);
    series->attachAxis(x);
    series->attachAxis(y);
  }
  series_.clear();
  // Only now do the series get a size, so each works out its shape once.
  const QRectF source(QPointF(), area_.size());
  chart->setPlotArea(source);
  scene.render(&painter_, area_, source, Qt::IgnoreAspectRatio);
}

}  // namespace assay::ui
