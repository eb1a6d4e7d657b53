#include "ui/charts/canvas/brush.h"

#include <algorithm>

#include "ui/charts/marks/dots.h"

namespace assay::ui {
namespace {

/// A bar of no length can still be reached.
bool touches(const PlacedMark& mark, const QRectF& box) {
  return mark.box.adjusted(-0.01, -0.01, 0.01, 0.01).intersects(box);
}

Brush brush_of(const std::vector<PlacedMark>& marks) {
  Brush brush;
  for (const PlacedMark& mark : marks) brush.marks.push_back(mark.place);
  return brush;
}

/// Never under a pixel, so that a few rows among many can be seen.
QRectF selected_part(QRectF box, Qt::Edge foot, double share) {
  const auto part_of_side = [share](double length) { return std::max(share * length, 1.0); };
  if (foot == Qt::LeftEdge) box.setWidth(part_of_side(box.width()));
  if (foot == Qt::TopEdge) box.setHeight(part_of_side(box.height()));
  if (foot == Qt::RightEdge) box.setLeft(box.right() - part_of_side(box.width()));
  if (foot == Qt::BottomEdge) box.setTop(box.bottom() - part_of_side(box.height()));
  return box;
}

}  // namespace

Brush brush_at(const Drawing& drawing, QPointF place, const Hit& hit) {
  std::vector<PlacedMark> marks = drawing.marks();
  const auto holds_place = [&](const PlacedMark& mark) { return mark.foot && mark.box.contains(place); };
  if (std::ranges::any_of(marks, holds_place)) {
    std::erase_if(marks, std::not_fn(holds_place));
    return brush_of(marks);
  }
  std::erase_if(marks,
                [outline = hit.outline.boundingRect()](const PlacedMark& mark) { return !touches(mark, outline); });
  if (marks.empty()) return {};
  const PlacedMark nearest = std::ranges::min(marks, {}, [&](const PlacedMark& mark) {
    const QPointF away = mark.box.center() - place;
    return mark.foot == Qt::BottomEdge ? std::abs(away.x()) : away.manhattanLength();
  });
  if (!nearest.foot) return {{nearest.place}};
  std::erase_if(marks, [&](const PlacedMark& mark) { return mark.place.across != nearest.place.across; });
  return brush_of(marks);
}

Brush brush_in(const Drawing& drawing, const QRectF& box) {
  std::vector<PlacedMark> marks = drawing.marks();
  std::erase_if(marks, [&](const PlacedMark& mark) { return !touches(mark, box); });
  Brush brush = brush_of(marks);
  brush.region = drawing.region_in(box);
  return brush;
}

void paint_selected(const PaintContext& context, const Drawing& drawing, const MarkShares& shares,
                    const QPixmap& plain) {
  const QRectF& area = drawing.area();
  const QTransform to_pixels = QTransform::fromScale(plain.devicePixelRatio(), plain.devicePixelRatio());
  context.painter().fillRect(area, translucent(context.theme().surface, 0.66));
  const auto restore = [&](const QRectF& box) {
    const QRectF part = (box & area).toRect();
    if (!part.isEmpty()) context.painter().drawPixmap(part, plain, to_pixels.mapRect(part));
  };
  std::vector<Dot> dots;
  for (const PlacedMark& mark : drawing.marks()) {
    const double share = shares.of(mark.place);
    if (share == 0) continue;
    if (mark.foot) {
      restore(selected_part(mark.box, *mark.foot, share));
      if (share >= 1) restore(mark.label);  // it gives the value of the whole bar
    } else if (area.contains(mark.box.center())) {
      dots.push_back({mark.box.center(), context.theme().text.rgb()});
    }
  }
  context.painter().setRenderHint(QPainter::Antialiasing);
  paint_dots(context, area, dots);
}

}  // namespace assay::ui
