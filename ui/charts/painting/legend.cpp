#include "ui/charts/painting/legend.h"

#include <QCoreApplication>
#include <algorithm>

namespace assay::ui {
namespace {

constexpr double swatch_width = 16;
constexpr double item_gap = 12;

void paint_swatch(const Easel& easel, QPointF middle, Mark mark, const QColor& colour) {
  const QPointF arm(swatch_width / 2 - 2, 0);
  if (mark == Mark::Columns) return easel.rounded({middle - QPointF(5, 5), QSizeF(10, 10)}, 2, colour);
  if (mark != Mark::Points) {
    QPen pen(colour, 2.2, Qt::SolidLine, Qt::FlatCap);
    if (mark == Mark::DashedLine) pen.setDashPattern({2.2, 1.1});
    easel.line(middle - arm, middle + arm, pen);
  }
  if (mark == Mark::Points || mark == Mark::LineAndPoints) {
    easel.rounded({middle - QPointF(3.5, 3.5), QSizeF(7, 7)}, 3.5, colour);
  }
}

bool is_dark(const Theme& theme) { return theme.surface.lightness() < 128; }

}  // namespace

void add_item(std::vector<LegendItem>& legend, LegendItem item) {
  if (!item.name.empty() && std::ranges::find(legend, item.name, &LegendItem::name) == legend.end()) {
    legend.push_back(std::move(item));
  }
}

bool is_toggled(const FigureLook& look, const std::string& key) {
  return std::ranges::find(look.toggled, key) != look.toggled.end();
}

double paint_legend(const Easel& easel, const QRectF& rect, const QString& title, std::vector<LegendItem>& legend,
                    const FigureLook& look) {
  if (legend.empty()) return 0;
  const double pitch = easel.line_height() + 3;
  const double last_top = rect.top() + pitch * (std::clamp(std::floor(rect.height() / 4 / pitch), 1.0, 5.0) - 1);
  const QColor muted = easel.theme().muted;
  QRectF box(rect.topLeft(), QSizeF(0, pitch));
  if (!title.isEmpty()) {
    box.setWidth(std::min(easel.width_of(title), rect.width() / 3));
    easel.write({title, box, Qt::AlignLeft, muted});
    box.translate(box.width() + item_gap, 0);
  }
  for (LegendItem& item : legend) item.box = {};
  for (std::size_t i = 0; i < legend.size(); ++i) {
    LegendItem& item = legend[i];
    const QString name = one_line(item.name);
    box.setWidth(swatch_width + 2 + std::min(easel.width_of(name), rect.width() * (legend.size() > 4 ? 0.42 : 0.9)));
    if (box.right() > rect.right() && box.top() < last_top - 1) box.moveTo(rect.left(), box.bottom());
    const QString more = QCoreApplication::translate("Legend", "+%1 more").arg(legend.size() - i);
    const double reserve = i + 1 < legend.size() ? easel.width_of(more) + item_gap : 0;
    if (box.top() >= last_top - 1 && box.right() + reserve > rect.right()) {
      box.setRight(rect.right());
      easel.write({more, box, Qt::AlignLeft, muted});
      break;
    }
    const bool hidden = is_toggled(look, item.name);
    const QRectF words = box.adjusted(swatch_width + 2, 0, 0, 0);
    paint_swatch(easel, {box.left() + swatch_width / 2 - 1, box.center().y()}, item.mark,
                 easel.colour(item.ink, hidden));
    easel.write({name, words, Qt::AlignLeft, hidden ? muted : QColor()});
    if (hidden) easel.line({words.left(), box.center().y()}, {words.right(), box.center().y()}, QPen(muted, 1));
    item.box = box;
    box.translate(box.width() + item_gap, 0);
  }
  return box.bottom() - rect.top() + 4;
}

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
  easel.write({title, next(easel.width_of(title), item_gap), Qt::AlignRight, easel.theme().muted});
}

}  // namespace assay::ui
