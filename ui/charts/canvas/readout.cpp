#include "ui/charts/canvas/readout.h"

#include <QTextDocument>
#include <algorithm>
#include <ranges>

namespace assay::ui {
namespace {

constexpr double padding = 8;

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

/// The title, and a table of the first `most` readings.
QString readout_html(const PaintContext& context, const Hit& hit, std::size_t most) {
  const auto in_colour = [](const QString& text, const QColor& colour) {
    return QString(R"(<font color="%1">%2</font>)").arg(colour.name(), text.toHtmlEscaped());
  };
  const Theme& theme = context.theme();
  QString html = R"(<table cellspacing="0" style="font-weight:600">)";
  if (!hit.title.isEmpty()) html += R"(<tr><td colspan="2">)" + in_colour(hit.title, theme.text) + "</td></tr>";
  for (const Reading& reading : hit.readings | std::views::take(most)) {
    html += R"(<tr><td style="font-weight:400">)" + (reading.ink ? in_colour("■ ", context.colour(*reading.ink)) : "") +
            in_colour(reading.name, theme.muted) + R"(</td><td align="right" style="padding-left:8px">)" +
            in_colour(reading.value, theme.text) + "</td></tr>";
  }
  return html + "</table>";
}

}  // namespace

void paint_readout(const PaintContext& context, const Hit& hit, QPointF pointer, const QRectF& bounds) {
  const Theme& theme = context.theme();
  context.painter().setPen(QPen(translucent(theme.text, 0.6), 1.2));
  context.painter().setBrush(translucent(theme.text, 0.05));
  context.painter().drawPath(hit.outline);
  if (hit.title.isEmpty() && hit.readings.empty()) return;

  QTextDocument text;
  text.setDefaultFont(context.painter().font());
  text.setDocumentMargin(0);
  text.setTextWidth(std::min(bounds.width() - 2 * padding - 2, 400.0));
  std::size_t most = std::min(hit.readings.size(), static_cast<std::size_t>(bounds.height() / context.line_height()));
  do {
    text.setHtml(readout_html(context, hit, most));
  } while (text.size().height() + 2 * padding > bounds.height() && most-- > 0);
  const QRectF bubble = beside(pointer, {text.idealWidth() + 2 * padding, text.size().height() + padding + 2}, bounds);
  const QColor shadow = translucent(Qt::black, 0.11);
  context.rounded(bubble.adjusted(-1, 0, 1, 2.5), 7, shadow);
  context.rounded(bubble, 6, theme.surface, QPen(mixed(theme.line, theme.muted, 0.35), 1));
  context.painter().save();
  context.painter().translate(bubble.topLeft() + QPointF(padding - 0.5, padding / 2 + 0.5));
  text.drawContents(&context.painter());
  context.painter().restore();
}

void paint_window_bars(const PaintContext& context, const QRectF& area, const QRectF& window) {
  // At the canvas's edges and on a track, so that neither is taken for a curve.
  const auto paint_bar = [&](const QRectF& track, const QRectF& thumb) {
    context.rounded(track, 2, context.theme().line);
    context.rounded(thumb, 2, context.theme().muted);
  };
  const auto thumb = [](double start, double share, double length) {
    const double size = std::max(share * length, 14.0);
    return std::pair(start / (1 - share) * (length - size), size);
  };
  const QRectF bounds = context.painter().window();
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
