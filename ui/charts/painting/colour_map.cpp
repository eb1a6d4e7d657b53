#include "ui/charts/painting/colour_map.h"

namespace assay::ui {
namespace {

bool is_dark(const Theme& theme) { return theme.surface.lightness() < 128; }

}  // namespace

ColourMap::ColourMap(const std::vector<QColor>& stops) {
  for (std::size_t i = 0; i < colours_.size(); ++i) {
    const double place = static_cast<double>(i * (stops.size() - 1)) / 255;
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    colours_[i] = mixed(stops[below], stops[below + 1], place - static_cast<double>(below)).rgb();
  }
}

ColourMap ColourMap::sequential(const Theme& theme) {
  if (is_dark(theme)) return ColourMap({mixed(theme.surface, 0x2b5d96, 0.15), 0x2b5d96, 0x5aa0e0, 0xdcecfb});
  return ColourMap({0xf3f7fc, 0x9cc3e6, 0x3b7fc4, 0x0d3672});
}

ColourMap ColourMap::diverging(const Theme& theme) {
  if (is_dark(theme))
    return ColourMap({0xffb066, 0xa35a22, mixed(theme.surface, theme.text, 0.06), 0x2f69a8, 0x93c8fa});
  return ColourMap({0xad4a0b, 0xf0ad72, 0xf5f5f5, 0x8ab8e2, 0x14519a});
}

ColourMap ColourMap::vivid() { return ColourMap({0x8249b8, 0x1f9e89, 0xa9c416}); }

void paint_colour_bar(const PaintContext& context, const QRectF& rect, const ColourMap& colours, const QString& title,
                      const std::array<QString, 2>& ends) {
  context.painter().fillRect(QRectF(rect.topLeft(), QSizeF(rect.width(), colour_bar_height(context))),
                             context.theme().surface);
  QRectF box(rect.right() - 6, rect.top(), 0, context.line_height() + 3);
  const auto next = [&](double width, double gap) {
    const double right = box.left() - gap;
    box.setLeft(std::max(rect.left(), right - width));
    box.setRight(right);
    return box;
  };
  const auto width_for = [&](const QString& end) { return std::min(context.width_of(end), rect.width() / 5); };
  context.write({ends[1], next(width_for(ends[1]), 0)});
  const QRectF bar = next(std::clamp(rect.width() / 4, 40.0, 140.0), 5);
  constexpr int steps = 32;
  for (int i = 0; i < steps; ++i) {
    // Each step runs to the end, under the later ones, so that no seam shows between them.
    const QRectF step(QPointF(bar.left() + bar.width() * i / steps, bar.center().y() - 4),
                      QPointF(bar.right(), bar.center().y() + 4));
    context.painter().fillRect(step, QColor(colours(i / (steps - 1.0))));
  }
  context.write({ends[0], next(width_for(ends[0]), 5)});
  context.write({title, next(context.width_of(title), 12), Qt::AlignRight, context.theme().muted});
}

}  // namespace assay::ui
