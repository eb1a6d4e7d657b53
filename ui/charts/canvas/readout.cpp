#include "ui/charts/canvas/readout.h"

#include <algorithm>

namespace assay::ui {
namespace {

constexpr double padding = 8;
constexpr double swatch_room = 14;

/// Below and right of the pointer, or wherever else it fits.
QRectF beside(QPointF pointer, QSizeF size, const QRectF& bounds) {
  const auto start = [](double at, double length, double low, double high) {
    constexpr double gap = 14;
    return std::round(std::max(low, at + gap + length <= high ? at + gap : at - gap - length)) + 0.5;
  };
  return {QPointF(start(pointer.x(), size.width(), bounds.left(), bounds.right()),
                  start(pointer.y(), size.height(), bounds.top(), bounds.bottom())),
          size};
}

}  // namespace

void paint_readout(const Easel& easel, const Hit& hit, QPointF pointer, const QRectF& bounds) {
  const Theme& theme = easel.theme();
  easel.painter().setPen(QPen(translucent(theme.text, 0.6), 1.2));
  easel.painter().setBrush(translucent(theme.text, 0.05));
  easel.painter().drawPath(hit.outline);
  if (hit.title.isEmpty() && hit.readings.empty()) return;

  const auto indent = [](const Reading& reading) { return reading.ink ? swatch_room : 0; };
  const auto value_room = [&](const Reading& reading) {
    return reading.value.isEmpty() ? 0 : std::min(easel.width_of(reading.value, true) + 12, 0.6 * bounds.width());
  };
  double width = easel.width_of(hit.title, true);
  for (const Reading& reading : hit.readings) {
    width = std::max(width, indent(reading) + easel.width_of(reading.name) + value_room(reading));
  }
  width = std::min({width, bounds.width() - 2 * padding - 2, 400.0});

  // Laid out from the bubble's corner, for its height decides where it goes.
  std::vector<Label> labels;
  std::vector<std::pair<double, Ink>> swatches;
  double height = 0;
  const auto add = [&](Label label) {
    label.box.moveTop(height);
    label.align |= Qt::AlignTop;
    labels.push_back(label);
    return easel.line_height() *
               static_cast<double>(easel.wrapped(label.text, label.box.width(), label.lines, label.strong).size()) +
           1;
  };
  if (!hit.title.isEmpty()) height += add({hit.title, {0, 0, width, 0}, Qt::AlignLeft, {}, true, 5}) + 1;
  for (const Reading& reading : hit.readings) {
    if (height + easel.line_height() + 2 * padding > bounds.height()) break;
    if (reading.ink) swatches.emplace_back(height + easel.line_height() / 2, *reading.ink);
    const double names_end = width - value_room(reading);
    const double value_height = add({reading.value, {names_end, 0, width - names_end, 0}, Qt::AlignRight, {}, true, 3});
    height += std::max(value_height, add({reading.name,
                                          {indent(reading), 0, names_end - indent(reading), 0},
                                          Qt::AlignLeft,
                                          theme.muted,
                                          false,
                                          reading.value.isEmpty() ? 6 : 2}));
  }

  const QRectF bubble = beside(pointer, {width + 2 * padding, height + padding + 2}, bounds);
  easel.rounded(bubble.adjusted(-1, 0, 1, 2.5), 7, QColor(0, 0, 0, 28));
  easel.rounded(bubble, 6, theme.surface, QPen(mixed(theme.line, theme.muted, 0.35), 1));
  const QPointF corner = bubble.topLeft() + QPointF(padding, padding / 2 + 1);
  for (const auto& [middle, ink] : swatches)
    easel.rounded({corner + QPointF(0, middle - 4), QSizeF(8, 8)}, 2, easel.colour(ink));
  for (Label& label : labels) {
    label.box.translate(corner);
    easel.write(label);
  }
}

void paint_window_bars(const Easel& easel, const QRectF& area, const QRectF& window) {
  // At the canvas's edges and on a track, so that neither is taken for a curve.
  const auto paint_bar = [&](const QRectF& track, const QRectF& thumb) {
    easel.rounded(track, 2, easel.theme().line);
    easel.rounded(thumb, 2, easel.theme().muted);
  };
  const auto thumb = [](double start, double share, double length) {
    const double size = std::max(share * length, 14.0);
    return std::pair(start / (1 - share) * (length - size), size);
  };
  const QRectF bounds = easel.painter().window();
  if (window.width() < 1) {
    const QRectF track(area.left(), bounds.bottom() - 3, area.width(), 3);
    const auto [start, size] = thumb(window.left(), window.width(), area.width());
    paint_bar(track, {track.left() + start, track.top(), size, track.height()});
  }
  if (window.height() < 1) {
    const QRectF track(bounds.right() - 3, area.top(), 3, area.height());
    const auto [start, size] = thumb(window.top(), window.height(), area.height());
    paint_bar(track, {track.left(), track.top() + start, track.width(), size});
  }
}

}  // namespace assay::ui
