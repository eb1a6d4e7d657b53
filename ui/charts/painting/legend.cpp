#include "ui/charts/painting/legend.h"

#include <QCoreApplication>
#include <algorithm>

#include "ui/charts/painting/colours.h"
#include "ui/charts/painting/figure_access.h"

namespace assay::ui {
namespace {

constexpr double swatch_width = 16;
constexpr double item_gap = 12;

void paint_swatch(const PaintContext& context, QPointF middle, const LegendItem& item, const QColor& colour) {
  const Mark mark = item.mark;
  const QPointF arm(swatch_width / 2 - 2, 0);
  if (is_filled(mark)) return context.rounded({middle - QPointF(5, 5), QSizeF(10, 10)}, 2, colour);
  if (item.band > 0) context.rounded({middle - QPointF(6, 6), QSizeF(12, 12)}, 0, translucent(colour, item.band));
  if (mark != Mark::Points) {
    QPen pen(colour, 2.2, Qt::SolidLine, Qt::FlatCap);
    if (mark == Mark::DashedLine) pen.setDashPattern({2.2, 1.1});
    context.line(middle - arm, middle + arm, pen);
  }
  if (mark == Mark::Points || mark == Mark::LineAndPoints) {
    context.rounded({middle - QPointF(3.5, 3.5), QSizeF(7, 7)}, 3.5, colour);
  }
}

}  // namespace

double paint_legend(const PaintContext& context, const QRectF& rect, const QString& title,
                    std::vector<LegendItem>& legend, const FigureLook& look) {
  if (legend.empty()) return 0;
  const double pitch = context.line_height() + 3;
  const double last_top = rect.top() + pitch * (std::clamp(std::floor(rect.height() / 4 / pitch), 1.0, 5.0) - 1);
  const QColor muted = context.theme().muted;
  QRectF box(rect.topLeft(), QSizeF(0, pitch));
  if (!title.isEmpty()) {
    box.setWidth(std::min(context.width_of(title), rect.width() / 3));
    context.write({title, box, Qt::AlignLeft, muted});
    box.translate(box.width() + item_gap, 0);
  }
  for (LegendItem& item : legend) item.box = {};
  for (std::size_t i = 0; i < legend.size(); ++i) {
    LegendItem& item = legend[i];
    const QString name = one_line(item.name);
    box.setWidth(swatch_width + 2 + std::min(context.width_of(name), rect.width() * (legend.size() > 4 ? 0.42 : 0.9)));
    if (box.right() > rect.right() && box.top() < last_top - 1) box.moveTo(rect.left(), box.bottom());
    const QString more = QCoreApplication::translate("Legend", "+%1 more").arg(legend.size() - i);
    const double reserve = i + 1 < legend.size() ? context.width_of(more) + item_gap : 0;
    if (box.top() >= last_top - 1 && box.right() + reserve > rect.right()) {
      box.setRight(rect.right());
      context.write({more, box, Qt::AlignLeft, muted});
      break;
    }
    const bool hidden = is_toggled(look, item.name);
    const QRectF words = box.adjusted(swatch_width + 2, 0, 0, 0);
    paint_swatch(context, {box.left() + swatch_width / 2 - 1, box.center().y()}, item,
                 context.colour(item.ink, hidden));
    context.write({name, words, Qt::AlignLeft, hidden ? muted : QColor()});
    if (hidden) context.line({words.left(), box.center().y()}, {words.right(), box.center().y()}, QPen(muted, 1));
    item.box = box;
    box.translate(box.width() + item_gap, 0);
  }
  return box.bottom() - rect.top() + 4;
}

}  // namespace assay::ui
