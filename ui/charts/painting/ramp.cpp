#include "ui/charts/painting/ramp.h"

namespace assay::ui {
namespace {

bool is_dark(const Theme& theme) { return theme.surface.lightness() < 128; }

}  // namespace

Ramp::Ramp(const std::vector<QColor>& stops) {
  for (std::size_t i = 0; i < colours_.size(); ++i) {
    const double place = static_cast<double>(i * (stops.size() - 1)) / 255;
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    colours_[i] = mixed(stops[below], stops[below + 1], place - static_cast<double>(below)).rgb();
  }
}

Ramp Ramp::sequential(const Theme& theme) {
  if (is_dark(theme)) return Ramp({mixed(theme.surface, 0x2b5d96, 0.15), 0x2b5d96, 0x5aa0e0, 0xdcecfb});
  return Ramp({0xf3f7fc, 0x9cc3e6, 0x3b7fc4, 0x0d3672});
}

Ramp Ramp::diverging(const Theme& theme) {
  if (is_dark(theme)) return Ramp({0xffb066, 0xa35a22, mixed(theme.surface, theme.text, 0.06), 0x2f69a8, 0x93c8fa});
  return Ramp({0xad4a0b, 0xf0ad72, 0xf5f5f5, 0x8ab8e2, 0x14519a});
}

Ramp Ramp::vivid() { return Ramp({0x2380e0, 0x9a6fbf, 0xf2571b}); }

void paint_ramp(const Easel& easel, const QRectF& rect, const Ramp& ramp, const QString& title,
                const std::array<QString, 2>& ends) {
  easel.painter().fillRect(QRectF(rect.topLeft(), QSizeF(rect.width(), ramp_height(easel))), easel.theme().surface);
  QRectF box(rect.right() - 6, rect.top(), 0, easel.line_height() + 3);
  const auto next = [&](double width, double gap) {
    const double right = box.left() - gap;
    box.setLeft(std::max(rect.left(), right - width));
    box.setRight(right);
    return box;
  };
  const auto width_for = [&](const QString& end) { return std::min(easel.width_of(end), rect.width() / 5); };
  easel.write({ends[1], next(width_for(ends[1]), 0)});
  const QRectF bar = next(std::clamp(rect.width() / 4, 40.0, 140.0), 5);
  constexpr int steps = 32;
  for (int i = 0; i < steps; ++i) {
    // Each step runs to the end, under the later ones, so that no seam shows between them.
    const QRectF step(QPointF(bar.left() + bar.width() * i / steps, bar.center().y() - 4),
                      QPointF(bar.right(), bar.center().y() + 4));
    easel.painter().fillRect(step, QColor(ramp(i / (steps - 1.0))));
  }
  easel.write({ends[0], next(width_for(ends[0]), 5)});
  easel.write({title, next(easel.width_of(title), 12), Qt::AlignRight, easel.theme().muted});
}

}  // namespace assay::ui
