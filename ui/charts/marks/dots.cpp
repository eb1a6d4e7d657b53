#include "ui/charts/marks/dots.h"

#include <QImage>
#include <algorithm>
#include <cmath>

namespace assay::ui {
namespace {

struct SpritePixel {
  int offset = 0;           ///< from the dot's middle, in the bitmap's pixels
  std::uint32_t cover = 0;  ///< out of 256
};

std::vector<SpritePixel> dot_sprite(double radius, double opacity, int row_length) {
  std::vector<SpritePixel> sprite;
  const int reach = static_cast<int>(std::ceil(radius));
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const double cover = std::clamp(radius + 0.5 - std::hypot(x, y), 0.0, 1.0);
      if (cover > 0.1) sprite.push_back({y * row_length + x, static_cast<std::uint32_t>(256 * cover * opacity)});
    }
  }
  return sprite;
}

/// Lays an opaque colour over a premultiplied pixel, two channels at a time.
QRgb blended(QRgb under, QRgb over, std::uint32_t cover) {
  constexpr std::uint32_t pair = 0x00ff00ff;
  const std::uint32_t even = (over & pair) * cover + (under & pair) * (256 - cover);
  const std::uint32_t odd = (over >> 8 & pair) * cover + (under >> 8 & pair) * (256 - cover);
  return (even >> 8 & pair) | (odd & ~pair);
}

void paint_as_bitmap(const PaintContext& context, const QRectF& area, const std::vector<Dot>& dots, double radius,
                     double opacity) {
  const double scale = context.bitmap_scale();
  const double margin = std::ceil(radius) + 2;
  const QRectF covered = area.adjusted(-margin, -margin, margin, margin);
  QImage bitmap((covered.size() * scale).toSize(), QImage::Format_ARGB32_Premultiplied);
  bitmap.fill(Qt::transparent);
  const int row_length = bitmap.width();
  const std::vector<SpritePixel> sprite = dot_sprite(radius * scale, opacity, row_length);
  auto* pixels = reinterpret_cast<QRgb*>(bitmap.bits());
  for (const Dot& dot : dots) {
    const QPointF place = (dot.place - covered.topLeft()) * scale;
    QRgb* middle = pixels + static_cast<std::ptrdiff_t>(place.y()) * row_length + static_cast<int>(place.x());
    for (const auto& [offset, cover] : sprite) middle[offset] = blended(middle[offset], dot.colour, cover);
  }
  context.painter().drawImage(covered, bitmap);
}

}  // namespace

void paint_dots(const PaintContext& context, const QRectF& area, const std::vector<Dot>& dots) {
  const double room = area.width() * area.height() / std::max(1.0, static_cast<double>(dots.size()));
  const double radius = std::clamp(0.9 + 0.75 * std::log10(room + 1), 1.1, 3.4);
  const double opacity = std::clamp(0.25 + 0.22 * std::log10(room + 1), 0.3, 0.85);
  if (dots.size() > 1000) return paint_as_bitmap(context, area, dots, radius, opacity);
  context.painter().setPen(Qt::NoPen);
  for (const Dot& dot : dots) {
    context.painter().setBrush(translucent(dot.colour, opacity));
    context.painter().drawEllipse(dot.place, radius, radius);
  }
}

}  // namespace assay::ui
