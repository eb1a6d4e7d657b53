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

double indent_of(const Reading& reading) { return reading.ink ? swatch_room : 0; }

double value_room(const Easel& easel, const Reading& reading, const QRectF& bounds) {
  if (reading.value.isEmpty()) return 0;
  return std::min(easel.width_of(reading.value, /*strong=*/true) + 12, 0.6 * bounds.width());
}

double text_width(const Easel& easel, const Hit& hit, const QRectF& bounds) {
  double width = easel.width_of(hit.title, /*strong=*/true);
  for (const Reading& reading : hit.readings) {
    width = std::max(width, indent_of(reading) + easel.width_of(reading.name) + value_room(easel, reading, bounds));
  }
  return std::min({width, bounds.width() - 2 * padding - 2, 400.0});
}

/// Laid out from its own corner, for its height decides where it goes.
struct BubbleText {
  std::vector<Label> labels;
  std::vector<std::pair<QRectF, Ink>> swatches;
  double width = 0;
  double height = 0;
};

BubbleText lay_text(const Easel& easel, const Hit& hit, const QRectF& bounds) {
  BubbleText text{.width = text_width(easel, hit, bounds)};
  const auto add_row = [&](std::initializer_list<Label> row) {
    double tallest = 0;
    for (Label label : row) {
      label.box.moveTop(text.height);
      label.align |= Qt::AlignTop;
      tallest = std::max(tallest, easel.height_of(label));
      text.labels.push_back(std::move(label));
    }
    text.height += tallest + 1;
  };
  if (!hit.title.isEmpty()) {
    add_row({{.text = hit.title, .box = {0, 0, text.width, 0}, .strong = true, .lines = 5}});
    text.height += 1;
  }
  for (const Reading& reading : hit.readings) {
    if (text.height + easel.line_height() + 2 * padding > bounds.height()) break;
    if (reading.ink)
      text.swatches.emplace_back(QRectF(0, text.height + easel.line_height() / 2 - 4, 8, 8), *reading.ink);
    const double names_end = text.width - value_room(easel, reading, bounds);
    const Label name{.text = reading.name,
                     .box = {indent_of(reading), 0, names_end - indent_of(reading), 0},
                     .colour = easel.theme().muted,
                     .lines = reading.value.isEmpty() ? 6 : 2};
    const Label value{.text = reading.value,
                      .box = {names_end, 0, text.width - names_end, 0},
                      .align = Qt::AlignRight,
                      .strong = true,
                      .lines = 3};
    add_row({name, value});
  }
  return text;
}

}  // namespace

void paint_readout(const Easel& easel, const Hit& hit, QPointF pointer, const QRectF& bounds) {
  const Theme& theme = easel.theme();
  easel.painter().setPen(QPen(translucent(theme.text, 0.6), 1.2));
  easel.painter().setBrush(translucent(theme.text, 0.05));
  easel.painter().drawPath(hit.outline);
  if (hit.title.isEmpty() && hit.readings.empty()) return;

  BubbleText text = lay_text(easel, hit, bounds);
  const QRectF bubble = beside(pointer, {text.width + 2 * padding, text.height + padding + 2}, bounds);
  const QColor shadow = translucent(Qt::black, 0.11);
  easel.rounded(bubble.adjusted(-1, 0, 1, 2.5), 7, shadow);
  easel.rounded(bubble, 6, theme.surface, QPen(mixed(theme.line, theme.muted, 0.35), 1));
  const QPointF corner = bubble.topLeft() + QPointF(padding, padding / 2 + 1);
  for (const auto& [box, ink] : text.swatches) easel.rounded(box.translated(corner), 2, easel.colour(ink));
  for (Label& label : text.labels) {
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
