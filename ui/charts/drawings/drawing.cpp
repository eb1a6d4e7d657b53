#include "ui/charts/drawings/drawing.h"

#include <algorithm>

#include "ui/charts/drawings/drawings.h"

namespace assay::ui {

std::unique_ptr<Drawing> Drawing::of(const Figure& figure) {
  if (std::holds_alternative<XyPlot>(figure.plot)) return xy_drawing(figure);
  if (std::holds_alternative<BarPlot>(figure.plot)) return bar_drawing(figure);
  if (std::holds_alternative<CloudPlot>(figure.plot)) return cloud_drawing(figure);
  if (std::holds_alternative<HeatMap>(figure.plot)) return heat_drawing(figure);
  if (std::holds_alternative<TreePlot>(figure.plot)) return tree_drawing(figure);
  return std::get<FlowPlot>(figure.plot).layout == FlowLayout::Graph ? graph_drawing(figure) : sankey_drawing(figure);
}

void Drawing::paint(QPainter& painter, const QRectF& rect, const Theme& theme, const FigureLook& look) {
  painter.save();
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
  painter.setClipRect(rect, Qt::IntersectClip);
  painter.fillRect(rect, theme.surface);
  const PaintContext context(painter, theme);
  area_ = {};
  const bool needs_legend = items_.size() > 1 || (!items_.empty() && is_toggled(look, items_.front().name));
  legend_ = needs_legend ? items_ : std::vector<LegendItem>();
  if (has_data()) {
    // The legend is measured off the page and painted last, over any marks that a zoom pushes out of the plot.
    QImage scratch(1, 1, QImage::Format_RGB32);
    QPainter measuring(&scratch);
    measuring.setFont(painter.font());
    const double taken = paint_legend(PaintContext(measuring, theme), rect, legend_title_, legend_, look);
    area_ = paint_plot(context, rect.adjusted(0, taken, 0, 0), look);
    painter.fillRect(QRectF(rect.topLeft(), QSizeF(rect.width(), taken)), theme.surface);
    paint_legend(context, rect, legend_title_, legend_, look);
  } else {
    context.write({tr("There are no values to plot."), rect, Qt::AlignCenter, theme.muted});
  }
  painter.restore();
}

Hit Drawing::hit(QPointF place) const {
  if (area_.isEmpty()) return {};
  for (const LegendItem& item : legend_) {
    if (!item.box.contains(place)) continue;
    Hit hit{.title = one_line(item.name), .readings = {{.name = tr("Click to hide or show")}}, .toggle = item.name};
    hit.outline.addRoundedRect(item.box.adjusted(0, 1, 4, 0), 4, 4);
    return hit;
  }
  std::optional<Hit> marker = markers_.hit(place);
  if (!marker) return hit_plot(place);
  if (marker->marker) {
    append(marker->readings, hit_plot({markers_.pixel(*marker->marker), place.y()}).readings);
    marker->readings.push_back({.name = tr("Drag to move")});
  }
  return *marker;
}

double Drawing::preferred_height(double width, const FigureLook& /*look*/) const {
  const bool is_small = figure_.width == FigureWidth::Quarter;
  return (is_small ? std::clamp(0.55 * width, 140.0, 200.0) : std::clamp(0.4 * width, 250.0, 330.0)) +
         legend_height(width);
}

FigureLook Drawing::toggled(FigureLook look, const std::string& key) const {
  if (std::erase(look.toggled, key) == 0) look.toggled.push_back(key);
  return look;
}

void Drawing::add_to_legend(LegendItem item) {
  if (item.name.empty() || contains(items_, item.name, &LegendItem::name)) return;
  items_.push_back(std::move(item));
}

double Drawing::legend_height(double width) const {
  if (items_.size() < 2) return 0;
  constexpr double swatch_and_gap = 36;
  constexpr double row_height = 19;
  constexpr double most_rows = 4;
  double length = 0;
  for (const LegendItem& item : items_) length += swatch_and_gap + rough_width(item.name.size());
  return row_height * std::min(std::ceil(length / width), most_rows);
}

}  // namespace assay::ui
