#include "ui/charts/marks/chart.h"

#include <QAreaSeries>
#include <QBarSet>
#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsTextItem>
#include <QHorizontalStackedBarSeries>
#include <QLineSeries>
#include <QScatterSeries>
#include <QStackedBarSeries>
#include <QValueAxis>
#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "ui/charts/axes/axis_labels.h"

namespace assay::ui {
namespace {

/// Closer than this, the gaps between bars are too fine to see.
constexpr double narrowest_pitch_of_bars = 5;

/// A chart's y runs upwards.
QPolygonF flipped(const QPolygonF& points) { return QTransform::fromScale(1, -1).map(points); }

/// Qt Charts rules a line along each edge of its plot area, so that lies just outside ours, where the mask hides it.
QRectF plot_area_round(const QRectF& area) { return area.adjusted(-1, -1, 1, 1); }

/// Only a category axis takes any text at any place, which thousands, percentages and months all need.
QAbstractAxis* labelled_axis(const PaintContext& context, const PlotAxis& laid, AxisLabels labels, double direction) {
  const Theme& theme = context.theme();
  auto* axis = new QCategoryAxis;
  const auto [low, high] = std::minmax({direction * (laid.start - 1), direction * (laid.end + 1)});
  axis->setRange(low, high);
  axis->setLineVisible(false);
  axis->setGridLineVisible(false);
  axis->setGridLinePen(QPen(mixed(theme.line, theme.surface, 0.35), 1));
  axis->setTitleFont(context.painter().font());
  axis->setTitleBrush(theme.muted);
  axis->setTitleText(labels.title);
  axis->setLabelsFont(context.painter().font());
  axis->setLabelsBrush(laid.spec.is_named() ? theme.text : theme.muted);
  axis->setLabelsAngle(labels.angle);
  axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
  axis->setTruncateLabels(false);
  axis->setStartValue(low - laid.end);
  std::ranges::sort(labels.ticks, {}, [&](const Tick& tick) { return direction * tick.at; });
  // The comment keeps a repeated label from being dropped.
  for (const Tick& tick : labels.ticks)
    axis->append(tick.label + QString("<!--%1-->").arg(axis->count()), direction * tick.at);
  return axis;
}

/// Each `stride` bars as one, which spans them all in the colour of the longest.
std::vector<BarSpan> merged(const std::vector<BarSpan>& bars, std::size_t stride) {
  std::vector<BarSpan> fewer;
  for (std::size_t first = 0; first < bars.size(); first += stride) {
    const std::span group = std::span(bars).subspan(first, std::min(stride, bars.size() - first));
    Extent extent;
    for (const BarSpan& bar : group) extent.include({bar.from, bar.to});
    const auto length = [](const BarSpan& bar) { return std::abs(bar.to - bar.from); };
    fewer.push_back({extent.low, extent.high, std::ranges::max(group, {}, length).colour});
  }
  return fewer;
}

QBarSet* bar_set(const QList<double>& lengths, const QBrush& brush) {
  auto* set = new QBarSet({});
  set->append(lengths);
  set->setBrush(brush);
  set->setPen(Qt::NoPen);
  return set;
}

}  // namespace

Chart::Chart(const PaintContext& context, const QRectF& rect, AxisSpec x, AxisSpec y, const QRectF& window)
    : context_(context), axes_{.x = {std::move(x)}, .y = {std::move(y)}, .rect = rect}, chart_(new QChart) {
  // The labels depend on the area, and the area on the room that they take. Margins only grow, so this settles.
  AxisLabels left;
  AxisLabels bottom;
  for (QMarginsF margins(0, 5, 6, 0), tried; margins != tried;) {
    tried = margins;
    const QRect inside = (rect - margins).toRect();
    axes_.set_area(QRect(inside.topLeft(), inside.size().expandedTo({1, 1})), window);
    left = left_labels(context, axes_);
    bottom = bottom_labels(context, axes_);
    margins.setLeft(std::max(margins.left(), std::ceil(left.margin)));
    margins.setBottom(std::max(margins.bottom(), std::ceil(bottom.margin)));
  }

  scene_.setItemIndexMethod(QGraphicsScene::NoIndex);
  scene_.addItem(chart_);
  chart_->setBackgroundVisible(false);
  chart_->legend()->hide();
  // Far larger than what is painted, or Qt Charts would squeeze the labels' room.
  const QRectF plot_area = plot_area_round(axes_.area);
  chart_->setGeometry(plot_area + QMarginsF(1000, 1000, 1000, 1000));
  chart_->setPlotArea(chart_->mapRectFromScene(plot_area));
  x_ = labelled_axis(context, axes_.x, std::move(bottom), 1);
  y_ = labelled_axis(context, axes_.y, std::move(left), -1);
  chart_->addAxis(x_, Qt::AlignBottom);
  chart_->addAxis(y_, Qt::AlignLeft);
  chart_->layout()->activate();
  show_text(false);
}

/// A series gets its data afterwards and all at once, so that it works out its shape only once.
void Chart::add(QAbstractSeries* series, QAbstractAxis* one, QAbstractAxis* other) {
  chart_->addSeries(series);
  series->attachAxis(one);
  series->attachAxis(other);
}

void Chart::add_line(const QPolygonF& points, const QPen& pen) {
  auto* line = new QLineSeries;
  line->setPen(pen);
  add(line, x_, y_);
  line->replace(flipped(points));
}

void Chart::add_area(const QPolygonF& upper, const QPolygonF& lower, const QColor& colour) {
  auto* area = new QAreaSeries(new QLineSeries(chart_), new QLineSeries(chart_));
  area->setPen(Qt::NoPen);
  area->setBrush(colour);
  add(area, x_, y_);
  area->upperSeries()->replace(flipped(upper));
  area->lowerSeries()->replace(flipped(lower));
}

void Chart::add_scatter(const QPolygonF& points, double diameter, const QColor& colour) {
  auto* scatter = new QScatterSeries;
  scatter->setMarkerSize(diameter);
  scatter->setBrush(colour);
  scatter->setPen(QPen(context_.theme().surface, 0.8));
  add(scatter, x_, y_);
  scatter->replace(flipped(points));
}

void Chart::paint_grid() {
  const auto& [x, y, rect, area] = axes_;
  const Theme& theme = context_.theme();
  if (y.spec.highlight >= 0) context_.painter().fillRect(axes_.row(y.spec.highlight), theme.selection);
  if (x.spec.highlight >= 0) context_.painter().fillRect(axes_.column(x.spec.highlight), theme.selection);
  x_->setGridLineVisible(!x.spec.is_named());
  y_->setGridLineVisible(!y.spec.is_named());
  render();
  for (QAbstractAxis* axis : {x_, y_}) axis->setGridLineVisible(false);

  const QPen pen(mixed(theme.line, theme.muted, 0.45), 1);
  const QPointF zero(std::min(x.pixel(0), x.end - 1), std::min(y.pixel(0), y.end - 1));
  if (!x.spec.is_named() && x.shows(x.pixel(0))) context_.line({zero.x(), area.top()}, {zero.x(), area.bottom()}, pen);
  if (!y.spec.is_named() && y.shows(y.pixel(0))) context_.line({area.left(), zero.y()}, {area.right(), zero.y()}, pen);
}

void Chart::paint_series() {
  render();
  chart_->removeAllSeries();
}

void Chart::paint_bars(const std::vector<BarSpan>& bars, double offset, double thickness) {
  const bool horizontal = axes_.y.spec.is_named();
  const PlotAxis& names = horizontal ? axes_.y : axes_.x;
  const PlotAxis& values = horizontal ? axes_.x : axes_.y;
  const double stride = std::ceil(1 / names.scale.pitch());
  const double pitch = stride * names.scale.pitch();
  const std::vector<BarSpan> spans = merged(bars, static_cast<std::size_t>(stride));

  const double first = names.pixel_of(names.shown().first) + offset + (pitch - names.scale.pitch()) / 2;
  constexpr std::size_t most_bar_items = 40;  // each is an item of Qt's scene
  if (pitch < narrowest_pitch_of_bars || spans.size() > most_bar_items) {
    const bool has_gaps = stride == 1 && (pitch >= narrowest_pitch_of_bars || thickness < pitch / 2);
    return paint_many_bars(spans, first, pitch, has_gaps ? thickness : pitch);
  }

  // A set has one colour and starts where the last ended, so an unpainted set lifts each bar to its start.
  QList<double> lifts(std::ssize(spans));
  std::map<QRgb, QList<double>> lengths;
  for (qsizetype i = 0; i < lifts.size(); ++i) {
    const double from = std::clamp(spans[i].from, values.start, values.end);
    const double to = std::clamp(spans[i].to, values.start, values.end);
    lifts[i] = horizontal ? from - values.start : values.end - to;
    lengths.try_emplace(spans[i].colour.rgba(), lifts.size()).first->second[i] = to - from;
  }
  QList<QBarSet*> sets{bar_set(lifts, Qt::NoBrush)};
  for (const auto& [colour, set] : lengths) sets.append(bar_set(set, QColor::fromRgba(colour)));

  // Bars stand at 0, 1, 2 and grow from zero, so they need hidden axes of their own.
  const auto hidden_axis = [&](const PlotAxis& laid, double origin, double unit) {
    auto* axis = new QValueAxis;
    axis->hide();
    axis->setRange((laid.start - 1 - origin) / unit, (laid.end + 1 - origin) / unit);
    chart_->addAxis(axis, &laid == &axes_.x ? Qt::AlignBottom : Qt::AlignLeft);
    return axis;
  };
  QValueAxis* across = hidden_axis(names, first, pitch);
  across->setReverse(horizontal);
  auto* stack = horizontal ? static_cast<QAbstractBarSeries*>(new QHorizontalStackedBarSeries) : new QStackedBarSeries;
  stack->setBarWidth(std::max(thickness, 1.0) / pitch);
  add(stack, across, hidden_axis(values, values.start, 1));
  stack->append(sets);
  paint_series();
}

void Chart::paint_many_bars(const std::vector<BarSpan>& bars, double first, double pitch, double thickness) {
  const auto place = [horizontal = axes_.y.spec.is_named()](double across, double along) {
    return horizontal ? QPointF(along, across) : QPointF(across, along);
  };
  QPainter& painter = context_.painter();
  painter.save();
  painter.setClipRect(axes_.area, Qt::IntersectClip);
  painter.setRenderHint(QPainter::Antialiasing, thickness < pitch);  // bars that touch would show seams
  for (double left = first - thickness / 2; const BarSpan& bar : bars) {
    painter.fillRect(QRectF(place(left, bar.from), place(left + thickness, bar.to)).normalized(), bar.colour);
    left += pitch;
  }
  painter.restore();
}

void Chart::paint_labels() {
  context_.mask(axes_.rect, axes_.area);
  show_text(true);
  render();
}

/// This also overrules Qt Charts, which hides a name whose blank leading touches its neighbour's.
void Chart::show_text(bool shown) {
  for (QGraphicsItem* item : scene_.items()) {
    if (item->type() == QGraphicsTextItem::Type) item->setVisible(shown);
  }
}

void Chart::render() { scene_.render(&context_.painter(), axes_.rect, axes_.rect, Qt::IgnoreAspectRatio); }

}  // namespace assay::ui
