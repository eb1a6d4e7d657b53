#include "ui/charts/axes/zoom.h"

#include <algorithm>
#include <cmath>

namespace assay::ui {
namespace {

QSizeF bounded(QSizeF size, QSizeF closest) {
  const auto side = [](double length, double least) { return length > 0.999 ? 1.0 : std::max(length, least); };
  return {side(size.width(), closest.width()), side(size.height(), closest.height())};
}

QRectF within_plot(const QRectF& window, QSizeF closest) {
  const QSizeF size = bounded(window.size(), closest);
  const QPointF centre = window.center();
  return {QPointF(std::clamp(centre.x() - size.width() / 2, 0.0, 1 - size.width()),
                  std::clamp(centre.y() - size.height() / 2, 0.0, 1 - size.height())),
          size};
}

}  // namespace

QRectF window_of(const FigureLook& look, QSizeF closest) {
  if (!look.zoom || !std::ranges::all_of(*look.zoom, [](double share) { return std::abs(share) <= 1; })) {
    return whole_window;
  }
  const auto [left, top, width, height] = *look.zoom;
  return within_plot({left, top, width, height}, closest);
}

FigureLook with_window(FigureLook look, const QRectF& window, QSizeF closest) {
  const QRectF kept = within_plot(window, closest);
  look.zoom.reset();
  if (kept.size() != whole_window.size()) look.zoom = {kept.left(), kept.top(), kept.width(), kept.height()};
  return look;
}

QRectF magnified(const QRectF& window, double factor, QPointF anchor, QSizeF closest) {
  const QSizeF size = bounded(window.size() / factor, closest);
  const QSizeF lost = window.size() - size;
  return {window.topLeft() + QPointF(lost.width() * anchor.x(), lost.height() * anchor.y()), size};
}

QRectF part_of(const QRectF& window, const QRectF& part) {
  return {window.left() + part.left() * window.width(), window.top() + part.top() * window.height(),
          part.width() * window.width(), part.height() * window.height()};
}

QRectF whole_in(const QRectF& area, const QRectF& window) {
  const QSizeF size(area.width() / window.width(), area.height() / window.height());
  return {area.topLeft() - QPointF(window.left() * size.width(), window.top() * size.height()), size};
}

}  // namespace assay::ui
