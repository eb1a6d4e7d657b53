#include <algorithm>
#include <map>

#include "ui/charts/axes/zoom.h"
#include "ui/charts/drawings/bar_runs.h"
#include "ui/charts/drawings/drawings.h"
#include "ui/charts/marks/chart.h"
#include "ui/charts/marks/series_marks.h"
#include "ui/common/text.h"

namespace assay::ui {
namespace {

class BarDrawing : public Drawing {
 public:
  explicit BarDrawing(const Figure& figure)
      : Drawing(figure),
        plot_(std::get<BarPlot>(figure.plot)),
        names_(name_axis(plot_.category_title, plot_.categories, figure.highlight)) {
    for (const BarSeries& series : plot_.series) add_to_legend({series.name, series.ink});
  }

  double preferred_height(double width, const FigureLook& look) const override {
    if (!plot_.horizontal) return Drawing::preferred_height(width, look);
    const double in_group = plot_.layout == BarLayout::Grouped ? static_cast<double>(plot_.series.size()) : 1;
    const bool long_names =
        std::ranges::any_of(names_.names, [&](const QString& name) { return rough_width(name.size()) > 0.38 * width; });
    const bool is_small = figure().width == FigureWidth::Quarter;
    const double one_line_pitch = count() > 14 || is_small ? 19 : 26;
    const double least = long_names && count() <= 20 && !is_small ? 33 : one_line_pitch;
    return std::clamp(count() * std::max(least, 8 + 7 * in_group) + 48 + (plot_.markers.empty() ? 0 : 20),
                      is_small ? 140.0 : 170.0, 860.0) +
           legend_height(width);
  }

  /// Only the categories zoom. The values then rescale to those on show, and keep their zero.
  QSizeF closest_zoom() const override {
    const QSizeF closest(1, 1 / std::max(1.0, count()));
    return plot_.horizontal ? closest : closest.transposed();
  }

  std::vector<QPointF> stops() const override {
    std::vector<QPointF> places;
    for (std::size_t i = across().shown().first; i < across().shown().end; ++i) places.push_back(strip(i).center());
    append(places, markers().stops());
    return places;
  }

  std::vector<PlacedMark> marks() const override {
    std::vector<PlacedMark> all;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      const auto series = static_cast<std::uint32_t>(runs_[run].series - plot_.series.data());
      for (std::size_t i = across().shown().first; i < across().shown().end; ++i) {
        const Bar& bar = runs_[run].bars[i];
        if (is_blank(bar.estimate.value)) continue;
        const auto [low, high] =
            plot_.horizontal ? std::pair(Qt::LeftEdge, Qt::RightEdge) : std::pair(Qt::BottomEdge, Qt::TopEdge);
        all.push_back({{static_cast<double>(i), series},
                       box_of(bar, across().pixel_of(i) + offset_of(run)),
                       bar.to < bar.from ? high : low});
        if (const auto label = labels_.find({run, i}); label != labels_.end()) all.back().label = label->second;
      }
    }
    return all;
  }

 private:
  double count() const { return static_cast<double>(plot_.categories.size()); }
  double group_size() const { return plot_.layout == BarLayout::Grouped ? std::max<double>(1, runs_.size()) : 1; }
  const PlotAxis& across() const { return plot_.horizontal ? axes_.y : axes_.x; }
  const PlotAxis& along() const { return plot_.horizontal ? axes_.x : axes_.y; }
  QRectF strip(std::size_t category) const { return plot_.horizontal ? axes_.row(category) : axes_.column(category); }
  QPointF place(double length, double middle) const {
    return plot_.horizontal ? QPointF(length, middle) : QPointF(middle, length);
  }

  double thickness() const {
    return std::min(0.74 * across().scale.pitch() / group_size(), plot_.horizontal ? 30.0 : 72.0);
  }

  /// From its category's middle.
  double offset_of(std::size_t run) const {
    return plot_.layout == BarLayout::Grouped ? (static_cast<double>(run) - (group_size() - 1) / 2) * thickness() : 0;
  }

  /// On a logarithmic axis, zero lies beyond the area's edge.
  double pixel_along(double value) const {
    const double pixel = along().pixel(value);
    if (!is_blank(pixel)) return pixel;
    return plot_.horizontal ? along().start : along().end;
  }

  QRectF box_of(const Bar& bar, double middle) const {
    const double half = thickness() / 2;
    return QRectF(place(pixel_along(bar.from), middle - half), place(pixel_along(bar.to), middle + half)).normalized();
  }

  bool has_boxes() const { return !plot_.series.empty() && !plot_.series.front().boxes.empty(); }

  NumberStyle bar_style() const {
    const bool change = plot_.layout == BarLayout::Waterfall;
    if (change && plot_.value.style == NumberStyle::Percent) return NumberStyle::Points;
    return change && plot_.value.style == NumberStyle::Plain ? NumberStyle::Signed : plot_.value.style;
  }

  /// A value at a whisker's end would be read as the whisker's, so then all are lined up along the area's edge.
  bool has_whiskers() const {
    return std::ranges::any_of(plot_.series, [](const BarSeries& series) { return !series.low.empty(); });
  }

  /// A waterfall's values all go on one side, which leaves more room for its bars.
  bool is_labelled_below(const Bar& bar) const {
    return bar.to < bar.from && plot_.layout != BarLayout::Waterfall && !has_whiskers();
  }

  bool has_data() const override {
    return std::ranges::any_of(runs_of(plot_, {}), [](const BarRun& run) {
      return std::ranges::any_of(run.bars, [](const Bar& bar) { return !is_blank(bar.estimate.value); });
    });
  }

  /// Spans the bars in the window, with room for their values at their ends if these are to be written.
  AxisSpec value_axis(const PaintContext& context, const QRectF& window, double pitch) {
    const double share = plot_.horizontal ? window.height() : window.width();
    const double start = plot_.horizontal ? window.top() : window.left();
    const auto end = static_cast<std::size_t>(std::min(count(), std::ceil((start + share) * count() - 1e-6)));
    const double breadth = pitch / share / group_size() * (group_size() > 1 ? 0.74 : 1);
    const bool may_be_labelled =
        plot_.layout != BarLayout::Stacked && !has_boxes() && breadth >= 0.8 * context.line_height();
    Extent extent;
    QStringList values;
    bool falls = false;
    for (const BarRun& run : runs_) {
      for (auto i = static_cast<std::size_t>(start * count()); i < end; ++i) {
        const Bar& bar = run.bars[i];
        extent.include({bar.from, bar.to, bar.from + bar.estimate.low, bar.from + bar.estimate.high});
        if (bar.box) extent.include({bar.box->low_whisker, bar.box->high_whisker});
        if (may_be_labelled) values.append(qt(value_in_words(bar.estimate, bar_style())));
        falls = falls || is_labelled_below(bar);
      }
    }
    extent_ = extent;
    markers().include_in(extent);
    Axis axis = plot_.value;
    if (extent.low == 0 && !axis.min && plot_.layout != BarLayout::Waterfall) axis.min = 0;
    AxisSpec spec = number_axis(axis, extent);
    if (spec.low == 0 && !falls) spec.padding_low = 0;
    const double widest = context.widest_of(values);
    labelled_ = may_be_labelled && (plot_.horizontal || breadth >= widest + 2);
    if (labelled_) {
      spec.padding_high = (plot_.horizontal ? widest : context.line_height()) + (has_whiskers() ? 14 : 8);
      if (falls) spec.padding_low = spec.padding_high;
    }
    return spec;
  }

  QRectF paint_plot(const PaintContext& context, const QRectF& rect, const FigureLook& look) override {
    runs_ = runs_of(plot_, look);
    labels_.clear();
    const QRectF window = window_of(look, closest_zoom());
    const double length = plot_.horizontal ? rect.height() - 46 : rect.width() - 70;
    const AxisSpec values = value_axis(context, window, length / count());
    if (plot_.horizontal) names_.padding_low = markers().headroom(context);
    Chart chart(context, rect, plot_.horizontal ? values : names_, plot_.horizontal ? names_ : values, window);
    axes_ = chart.axes();
    chart.paint_grid();
    for (std::size_t run = 0; run < runs_.size(); ++run) paint_bars(context, chart, run);
    if (plot_.horizontal) {
      markers().paint_upright(context, axes_, plot_.value, extent_);
    } else {
      markers().paint_level(context, axes_);
    }
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      for (std::size_t i = across().shown().first; i < across().shown().end; ++i) annotate(context, run, i);
    }
    chart.paint_labels();
    return axes_.area;
  }

  void paint_bars(const PaintContext& context, Chart& chart, std::size_t run) const {
    const std::string& highlight = figure().highlight;
    const bool faded = !highlight.empty() && runs_[run].series->name != highlight && names_.highlight < 0 &&
                       contains(plot_.series, highlight, &BarSeries::name);
    const IndexRange shown = across().shown();
    std::vector<BarSpan> bars;
    for (std::size_t i = shown.first; i < shown.end; ++i) {
      const Bar& bar = runs_[run].bars[i];
      bars.push_back({pixel_along(bar.from), pixel_along(bar.to), context.colour(bar.ink, faded || bar.box)});
    }
    chart.paint_bars(bars, offset_of(run), thickness() - (group_size() > 1 && thickness() > 5 ? 1 : 0));
  }

  /// A bar's interval, its value, and in a waterfall its link to the next.
  void annotate(const PaintContext& context, std::size_t run, std::size_t category) {
    const Bar& bar = runs_[run].bars[category];
    const Theme& theme = context.theme();
    const double middle = across().pixel_of(category) + offset_of(run);
    if (thickness() < 2) return;
    if (bar.box) return paint_box(context, bar, middle);
    paint_error_bar(context, place(along().pixel(bar.from + bar.estimate.low), middle),
                    place(along().pixel(bar.from + bar.estimate.high), middle), std::min(thickness() / 4, 3.5),
                    translucent(theme.text, 0.8));
    if (plot_.layout == BarLayout::Waterfall) {
      const double next = across().scale.pitch() - thickness() / 2;
      context.line(place(pixel_along(bar.to), middle + thickness() / 2), place(pixel_along(bar.to), middle + next),
                   QPen(theme.muted, 1));
    }
    const bool fits_inside = plot_.layout == BarLayout::Stacked && thickness() >= 0.85 * context.line_height();
    if (!labelled_ && !fits_inside) return;
    const QString text = qt(value_in_words(bar.estimate, bar_style()));
    if (fits_inside) return write_inside(context, bar, middle, text);
    const bool falls = is_labelled_below(bar);
    const double width = context.width_of(text);
    const double edge = plot_.horizontal ? along().end - width - 6 : along().start + context.line_height() + 2;
    const double tip = has_whiskers() ? edge : pixel_along(falls ? bar.to : std::max(bar.from, bar.to));
    const double rise = (falls ? 1 : -1) * (context.line_height() / 2 + 2);
    const QRectF box = plot_.horizontal ? QRectF(falls ? tip - 5 - width : tip + 5, middle, width, 0)
                                        : QRectF(middle - width / 2, tip + rise, width, 0);
    if (!axes_.area.contains(box.center())) return;
    context.write_on_background({text, box, Qt::AlignCenter, theme.muted});
    labels_[{run, category}] = box.adjusted(-1, -context.line_height() / 2, 1, context.line_height() / 2);
  }

  void paint_box(const PaintContext& context, const Bar& bar, double middle) const {
    const QColor colour = context.colour(bar.ink);
    const auto cross = [&](double value, double half, double weight) {
      context.line(place(pixel_along(value), middle - half), place(pixel_along(value), middle + half),
                   QPen(colour, weight, Qt::SolidLine, Qt::FlatCap));
    };
    context.rounded(box_of(bar, middle), 0, Qt::NoBrush, QPen(colour, 1.2));
    cross(bar.estimate.value, thickness() / 2, 2.6);
    for (const auto& [whisker, quartile] :
         {std::pair(bar.box->low_whisker, bar.from), {bar.box->high_whisker, bar.to}}) {
      context.line(place(pixel_along(whisker), middle), place(pixel_along(quartile), middle), QPen(colour, 1.2));
      cross(whisker, thickness() / 4, 1.2);
    }
  }

  void write_inside(const PaintContext& context, const Bar& bar, double middle, const QString& text) const {
    const QRectF box = box_of(bar, middle);
    if (box.width() < context.width_of(text) + 8 || box.height() < 0.85 * context.line_height()) return;
    context.write({text, box, Qt::AlignCenter, legible_on(context.colour(bar.ink))});
  }

  Hit hit_plot(QPointF point) const override {
    const auto category = across().name_at(plot_.horizontal ? point.y() : point.x());
    if (!category || !axes_.rect.contains(point)) return {};
    Hit hit{.title = one_line(plot_.categories[*category]), .pick = plot_.categories[*category]};
    hit.outline.addRect(strip(*category));
    for (const BarRun& run : runs_) {
      const Bar& bar = run.bars[*category];
      const std::string& name = run.series->name.empty() ? plot_.value.title : run.series->name;
      hit.readings.push_back({one_line(name), qt(in_words(bar.estimate, bar_style())), bar.ink});
      if (bar.box) {
        hit.readings.back().name = tr("%1, median").arg(hit.readings.back().name);
        hit.readings.push_back(
            {tr("Middle half"),
             tr("%1 to %2").arg(number_text(bar.from, bar_style()), number_text(bar.to, bar_style()))});
      }
      if (plot_.layout == BarLayout::Waterfall) {
        hit.readings.push_back({tr("Running total"), number_text(bar.to, plot_.value.style)});
      }
    }
    return hit;
  }

  const BarPlot& plot_;
  AxisSpec names_;
  std::vector<BarRun> runs_;
  PlotAxes axes_;
  Extent extent_;  ///< of the bars on show
  bool labelled_ = false;
  std::map<std::pair<std::size_t, std::size_t>, QRectF> labels_;  ///< as last painted, by run and category
};

}  // namespace

std::unique_ptr<Drawing> bar_drawing(const Figure& figure) { return std::make_unique<BarDrawing>(figure); }

}  // namespace assay::ui
