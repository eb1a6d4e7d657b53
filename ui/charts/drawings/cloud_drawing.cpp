#include <algorithm>

#include "core/analysis/row_ids.h"
#include "ui/charts/axes/zoom.h"
#include "ui/charts/drawings/drawings.h"
#include "ui/charts/marks/dots.h"
#include "ui/charts/marks/series_hit.h"
#include "ui/charts/marks/series_marks.h"
#include "ui/charts/painting/colour_map.h"

namespace assay::ui {
namespace {

class CloudDrawing : public Drawing {
 public:
  explicit CloudDrawing(const Figure& figure) : Drawing(figure), plot_(std::get<CloudPlot>(figure.plot)) {
    for (std::size_t i = 0; i < plot_.group_names.size(); ++i) {
      add_to_legend({plot_.group_names[i], static_cast<Ink>(i), Mark::Points});
    }
    for (const Series& line : plot_.lines) add_to_legend({line.name, line.ink, line.mark});
    if (!plot_.group_names.empty()) set_legend_title(plot_.colour_title);

    Extent x;
    Extent y;
    x.include(plot_.xs);
    y.include(plot_.ys);
    include_series(shown_series(plot_.lines, {}), x, y);
    has_data_ = !x.empty() && !y.empty();
    x_ = plot_.x_names.empty() ? number_axis(plot_.x, x) : name_axis(plot_.x.title, plot_.x_names, figure.highlight);
    y_ = plot_.y_names.empty() ? number_axis(plot_.y, y) : name_axis(plot_.y.title, plot_.y_names, figure.highlight);
  }

  double preferred_height(double width, const FigureLook& look) const override {
    const double rows = 25 * static_cast<double>(plot_.y_names.size()) + 66;
    return std::max(Drawing::preferred_height(width, look) + (plot_.shades.empty() ? 0 : 19), std::min(rows, 800.0));
  }

  std::vector<QPointF> stops() const override {
    std::vector<QPointF> places;
    for (const Dot& dot : dots_) places.push_back(dot.place);
    std::ranges::sort(places, {}, &QPointF::x);
    return spread_within(area(), std::move(places), 200);
  }

  std::vector<PlacedMark> marks() const override {
    std::vector<PlacedMark> all;
    for (std::size_t i = 0; i < dots_.size(); ++i)
      all.push_back(point_mark({static_cast<double>(indices_[i])}, dots_[i].place));
    return all;
  }

  std::optional<PlotRegion> region_in(const QRectF& box) const override {
    const auto [low, high] = std::minmax({axes_.y.scale.value(box.top()), axes_.y.scale.value(box.bottom())});
    return PlotRegion{axes_.x.scale.value(box.left()), axes_.x.scale.value(box.right()), low, high};
  }

 private:
  bool has_data() const override { return has_data_; }

  std::optional<std::size_t> group_of(std::size_t dot) const {
    const auto group = static_cast<std::size_t>(dot < plot_.groups.size() ? plot_.groups[dot] : -1);
    return group < plot_.group_names.size() ? std::optional(group) : std::nullopt;
  }

  void place_dots(const Theme& theme, const ColourMap& colours, const FigureLook& look) {
    std::vector<bool> hidden;
    std::vector<QRgb> group_colours;
    for (const std::string& name : plot_.group_names) {
      hidden.push_back(is_toggled(look, name));
      group_colours.push_back(theme.colour(static_cast<Ink>(group_colours.size())).rgb());
    }
    const QRgb plain = theme.colour(plot_.shades.empty() && plot_.groups.empty() ? 0 : neutral_ink).rgb();
    dots_.clear();
    indices_.clear();
    for (std::size_t i = 0; i < plot_.xs.size(); ++i) {
      const QPointF place = axes_.point(plot_.xs[i], number_at(plot_.ys, i));
      const auto group = group_of(i);
      if (!axes_.x.shows(place.x()) || !axes_.y.shows(place.y()) || (group && hidden[*group])) continue;
      const double shade = number_at(plot_.shades, i);
      const QRgb shaded = is_blank(shade) ? plain : colours(shade);
      dots_.push_back({place, group ? group_colours[*group] : shaded});
      indices_.push_back(i);
    }
  }

  QRectF paint_plot(const PaintContext& context, const QRectF& rect, const FigureLook& look) override {
    const ColourMap colours = ColourMap::vivid();
    const double key_height = plot_.shades.empty() ? 0 : colour_bar_height(context);
    Chart chart(context, rect.adjusted(0, key_height, 0, 0), x_, y_, window_of(look, closest_zoom()));
    axes_ = chart.axes();
    chart.paint_grid();
    place_dots(context.theme(), colours, look);
    paint_dots(context, axes_.area, dots_);
    lines_ = shown_series(plot_.lines, look);
    paint_series(context, chart, lines_, {});
    ring_highlight(context);
    chart.paint_labels();
    if (key_height > 0) {
      paint_colour_bar(context, rect, colours, one_line(plot_.colour_title),
                       {one_line(plot_.shade_ends[0]), one_line(plot_.shade_ends[1])});
    }
    return axes_.area;
  }

  void ring_highlight(const PaintContext& context) const {
    const qulonglong number = QByteArray::fromStdString(figure().highlight).toULongLong();
    for (std::size_t i = 0; i < dots_.size() && number > 0; ++i) {
      if (number_at(plot_.rows, indices_[i]) != static_cast<double>(number - 1)) continue;
      context.painter().setBrush(QColor(dots_[i].colour));
      for (const QPen& pen : {QPen(context.theme().surface, 4), QPen(context.theme().text, 1.6)}) {
        context.painter().setPen(pen);
        context.painter().drawEllipse(dots_[i].place, 4.5, 4.5);
      }
    }
  }

  static Reading coordinate(const PlotAxis& axis, double value) {
    const auto name = axis.name_at(axis.pixel(value));
    return {axis.spec.title,
            name ? axis.spec.names[static_cast<qsizetype>(*name)] : number_text(value, axis.spec.style)};
  }

  QString shade_in_words(std::size_t dot) const {
    const double value = number_at(plot_.shade_values, dot);
    if (!is_blank(value)) return number_text(value, plot_.shade_style);
    const double shade = plot_.shades[dot];
    if (shade < 1.0 / 3) return tr("low");
    return shade > 2.0 / 3 ? tr("high") : tr("middling");
  }

  Hit hit_plot(QPointF place) const override {
    if (!area().contains(place)) return {};
    const auto distance = [&](const Dot& dot) { return (dot.place - place).manhattanLength(); };
    const auto nearest = std::ranges::min_element(dots_, {}, distance);
    if (nearest == dots_.end() || distance(*nearest) > 16) {
      Hit hit = hit_series(axes_, lines_, place);
      hit.pick.clear();
      return hit;
    }
    const std::size_t i = indices_[nearest - dots_.begin()];
    Hit hit{.readings = {coordinate(axes_.x, plot_.xs[i]), coordinate(axes_.y, plot_.ys[i])}};
    const QString colour_title = one_line(plot_.colour_title);
    if (const auto group = group_of(i)) {
      hit.readings.push_back({colour_title, one_line(plot_.group_names[*group]), static_cast<Ink>(*group)});
    } else if (!is_blank(number_at(plot_.shades, i))) {
      hit.readings.push_back({colour_title, shade_in_words(i)});
    }
    if (i < plot_.rows.size()) {
      hit.row = plot_.rows[i];
      hit.title = one_line(row_in_words(nullptr, plot_.rows[i]));
      hit.pick = std::to_string(plot_.rows[i] + 1ULL);
    }
    hit.outline.addEllipse(nearest->place, 5, 5);
    return hit;
  }

  const CloudPlot& plot_;
  AxisSpec x_;
  AxisSpec y_;
  bool has_data_ = false;
  PlotAxes axes_;
  SeriesList lines_;
  std::vector<Dot> dots_;             ///< those on show
  std::vector<std::size_t> indices_;  ///< of each in the plot
};

}  // namespace

std::unique_ptr<Drawing> cloud_drawing(const Figure& figure) { return std::make_unique<CloudDrawing>(figure); }

}  // namespace assay::ui
