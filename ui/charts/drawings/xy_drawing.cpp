#include <algorithm>

#include "ui/charts/axes/zoom.h"
#include "ui/charts/drawings/drawings.h"
#include "ui/charts/marks/series_hit.h"
#include "ui/charts/marks/series_marks.h"

namespace assay::ui {
namespace {

class XyDrawing : public Drawing {
 public:
  explicit XyDrawing(const Figure& figure) : Drawing(figure), plot_(std::get<XyPlot>(figure.plot)) {
    for (const Series& series : plot_.series)
      add_to_legend({series.name, series.ink, series.mark, band_strength(plot_.series, series)});
    Extent unused;
    include_series(shown_series(plot_.series, {}), x_extent_, unused);
  }

  std::vector<QPointF> stops() const override {
    constexpr std::size_t most_stops = 41;
    std::vector<QPointF> all;
    for (const Series* series : shown_) {
      std::vector<QPointF> places;
      for (std::size_t i = 0; i < series->x.size(); ++i) {
        places.push_back(axes_.point(series->x[i], number_at(series->y, i)));
      }
      append(all, spread_within(area(), std::move(places), most_stops));
    }
    append(all, markers().stops());
    return all;
  }

  std::vector<PlacedMark> marks() const override {
    std::vector<PlacedMark> all;
    for (const Series* series : shown_) {
      append(all, series_marks(axes_, shown_, *series, static_cast<std::uint32_t>(series - plot_.series.data())));
    }
    return all;
  }

 private:
  bool has_data() const override {
    return std::ranges::any_of(plot_.series, [](const Series& series) {
      for (std::size_t i = 0; i < series.x.size(); ++i) {
        if (std::isfinite(series.x[i]) && !is_blank(number_at(series.y, i))) return true;
      }
      return false;
    });
  }

  QRectF paint_plot(const PaintContext& context, const QRectF& rect, const FigureLook& look) override {
    shown_ = shown_series(plot_.series, look);
    Extent x = x_extent_;
    Extent y;
    include_series(shown_, x, y);
    markers().include_in(x);
    AxisSpec upright = number_axis(plot_.y, y);
    if (upright.low == 0 && std::ranges::any_of(shown_, [](const Series* one) { return is_filled(one->mark); }))
      upright.padding_low = 0;
    upright.padding_high += markers().headroom(context);
    const AxisSpec across =
        plot_.x_names.empty() ? number_axis(plot_.x, x) : name_axis(plot_.x.title, plot_.x_names, {});
    Chart chart(context, rect, across, upright, window_of(look, closest_zoom()));
    axes_ = chart.axes();
    chart.paint_grid();
    paint_series(context, chart, shown_, figure().highlight);
    chart.paint_labels();
    markers().paint_upright(context, axes_, plot_.x, x_extent_);
    return axes_.area;
  }

  Hit hit_plot(QPointF place) const override {
    return area().contains(place) ? hit_series(axes_, shown_, place) : Hit();
  }

  const XyPlot& plot_;
  Extent x_extent_;  ///< of x, over hidden series too, so that hiding one does not move the others sideways
  SeriesList shown_;
  PlotAxes axes_;
};

}  // namespace

std::unique_ptr<Drawing> xy_drawing(const Figure& figure) { return std::make_unique<XyDrawing>(figure); }

}  // namespace assay::ui
