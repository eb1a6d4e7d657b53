#include <QImage>
#include <algorithm>
#include <numeric>

#include "ui/charts/axes/zoom.h"
#include "ui/charts/drawings/drawings.h"
#include "ui/charts/marks/chart.h"
#include "ui/charts/painting/colour_map.h"

namespace assay::ui {
namespace {

constexpr double smallest_vector_cell = 8;
constexpr std::size_t most_vector_cells = 1600;

/// The cells under each of `count` pixels along an axis.
std::vector<IndexRange> cells_under_pixels(const PlotAxis& axis, int count) {
  const double step = (axis.end - axis.start) / count;
  const auto cell_at = [&](double pixel) {
    const double cell = axis.scale.value(axis.start + pixel * step) + 0.5;
    return static_cast<std::size_t>(std::clamp(cell, 0.0, static_cast<double>(axis.spec.names.size())));
  };
  std::vector<IndexRange> ranges;
  for (int pixel = 0; pixel < count; ++pixel) {
    const std::size_t first = std::min(cell_at(pixel + 1e-6), static_cast<std::size_t>(axis.spec.names.size() - 1));
    ranges.push_back({first, std::max(first + 1, cell_at(pixel + 1 + 1e-6))});
  }
  return ranges;
}

class HeatDrawing : public Drawing {
 public:
  explicit HeatDrawing(const Figure& figure)
      : Drawing(figure),
        map_(std::get<HeatMap>(figure.plot)),
        columns_(name_axis(map_.column_title, map_.column_names, figure.highlight)),
        rows_(name_axis(map_.row_title, map_.row_names, figure.highlight)) {
    float low = std::numeric_limits<float>::max();
    float high = -low;
    for (const float value : map_.values) {
      if (!std::isfinite(value)) continue;
      low = std::min(low, value);
      high = std::max(high, value);
    }
    has_data_ = low <= high && map_.values.size() == map_.row_names.size() * map_.column_names.size();
    low_ = map_.value.min.value_or(map_.value.style == NumberStyle::Count ? std::min(low, 0.0F) : low);
    high_ = map_.value.max.value_or(high);
    if (map_.diverging) {
      high_ = std::max(std::abs(low_), std::abs(high_));
      low_ = -high_;
    }
  }

  double preferred_height(double width, const FigureLook& /*look*/) const override {
    return std::clamp(22 * static_cast<double>(map_.row_names.size()) + 130, 270.0, std::clamp(width, 400.0, 660.0));
  }

  QSizeF closest_zoom() const override {
    const auto share = [](const Names& names) { return 3 / std::max(3.0, static_cast<double>(names.size())); };
    return {share(map_.column_names), share(map_.row_names)};
  }

  std::vector<QPointF> stops() const override {
    const IndexRange rows = axes_.y.shown();
    const IndexRange columns = axes_.x.shown();
    std::vector<QPointF> places;
    for (std::size_t row = rows.first; row < rows.end; row += rows.size() / 60 + 1) {
      for (std::size_t column = columns.first; column < columns.end; column += columns.size() / 60 + 1) {
        places.push_back(cell(row, column).center());
      }
    }
    return places;
  }

  std::vector<PlacedMark> marks() const override {
    std::vector<PlacedMark> all;
    for (std::size_t row = axes_.y.shown().first; row < axes_.y.shown().end; ++row) {
      for (std::size_t column = axes_.x.shown().first; column < axes_.x.shown().end; ++column) {
        all.push_back(
            {{static_cast<double>(column), static_cast<std::uint32_t>(row)}, cell(row, column), Qt::BottomEdge});
      }
    }
    return all;
  }

 private:
  bool has_data() const override { return has_data_; }
  double value(std::size_t row, std::size_t column) const {
    return number_at(map_.values, row * map_.column_names.size() + column);
  }
  double share_of(double number) const { return high_ > low_ ? (number - low_) / (high_ - low_) : 0.5; }
  QRectF cell(std::size_t row, std::size_t column) const { return axes_.row(row) & axes_.column(column); }

  QRectF paint_plot(const PaintContext& context, const QRectF& rect, const FigureLook& look) override {
    const ColourMap colours =
        map_.diverging ? ColourMap::diverging(context.theme()) : ColourMap::sequential(context.theme());
    Chart chart(context, rect.adjusted(0, colour_bar_height(context), 0, 0), columns_, rows_,
                window_of(look, closest_zoom()));
    axes_ = chart.axes();
    const bool roomy = std::min(axes_.x.scale.pitch(), axes_.y.scale.pitch()) >= smallest_vector_cell;
    if (roomy && axes_.x.shown().size() * axes_.y.shown().size() <= most_vector_cells) {
      paint_cells(context, colours);
    } else {
      context.painter().drawImage(axes_.area, bitmap(context, colours));
    }
    chart.paint_labels();
    if (rows_.highlight >= 0 && !axes_.row(rows_.highlight).isEmpty()) {
      context.rounded(axes_.row(rows_.highlight), 1, Qt::NoBrush, QPen(context.theme().text, 1.4));
    }
    paint_colour_bar(context, rect, colours, one_line(map_.value.title),
                     {number_text(low_, map_.value.style), number_text(high_, map_.value.style)});
    return axes_.area;
  }

  /// Shorter than elsewhere, to fit a cell: two decimals where the scale is about one.
  QString cell_text(double number) const {
    const bool unit_scale = high_ >= 0.3 && high_ <= 10 && low_ >= -10;
    if (unit_scale && map_.value.style == NumberStyle::Plain) {
      return QString::number(std::abs(number) < 0.005 ? 0 : number, 'f', 2).replace('-', u'−');
    }
    if (unit_scale && map_.value.style == NumberStyle::Percent && number >= 0) {
      return number > 0 && number < 0.01 ? "<1%" : QString::number(100 * number, 'f', 0) + '%';
    }
    return number_text(number, map_.value.style);
  }

  void paint_cells(const PaintContext& context, const ColourMap& colours) const {
    std::vector<Label> labels;
    bool all_fit = axes_.y.scale.pitch() >= context.line_height();
    for (std::size_t row = axes_.y.shown().first; row < axes_.y.shown().end; ++row) {
      for (std::size_t column = axes_.x.shown().first; column < axes_.x.shown().end; ++column) {
        const double number = value(row, column);
        if (is_blank(number)) continue;
        const QColor colour(colours(share_of(number)));
        const QRectF box = cell(row, column);
        context.painter().fillRect(QRectF(box.topLeft().toPoint(), box.bottomRight().toPoint() - QPointF(1, 1)),
                                   colour);
        if (!all_fit) continue;
        const QString text = cell_text(number);
        all_fit = context.width_of(text) + 3 <= axes_.x.scale.pitch();
        if (box.width() >= context.width_of(text)) labels.push_back({text, box, Qt::AlignCenter, legible_on(colour)});
      }
    }
    if (all_fit) std::ranges::for_each(labels, [&](const Label& label) { context.write(label); });
  }

  /// Each pixel shows the mean of the cells under it.
  QImage bitmap(const PaintContext& context, const ColourMap& colours) const {
    QImage image((axes_.area.size() * context.bitmap_scale()).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    const std::vector<IndexRange> across = cells_under_pixels(axes_.x, image.width());
    const std::vector<IndexRange> down = cells_under_pixels(axes_.y, image.height());
    const std::size_t row_length = map_.column_names.size();
    const QRgb ground = context.theme().surface.rgb();
    std::vector<double> sums(row_length);
    std::vector<int> counts(row_length);
    for (int y = 0; y < image.height(); ++y) {
      auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(y));
      if (y > 0 && down[y].first == down[y - 1].first && down[y].end == down[y - 1].end) {
        std::copy_n(pixels - image.width(), image.width(), pixels);
        continue;
      }
      std::ranges::fill(sums, 0);
      std::ranges::fill(counts, 0);
      for (std::size_t row = down[y].first; row < down[y].end; ++row) {
        const float* values = &map_.values[row * row_length];
        for (std::size_t column = across.front().first; column < across.back().end; ++column) {
          if (!std::isfinite(values[column])) continue;
          sums[column] += values[column];
          ++counts[column];
        }
      }
      for (const auto& [first, end] : across) {
        const int count = std::accumulate(counts.data() + first, counts.data() + end, 0);
        const double sum = std::accumulate(sums.data() + first, sums.data() + end, 0.0);
        *pixels++ = count == 0 ? ground : colours(share_of(sum / count));
      }
    }
    return image;
  }

  Hit hit_plot(QPointF place) const override {
    const auto row = axes_.y.name_at(place.y());
    if (!row) return {};
    Hit hit{.title = one_line(map_.row_names[*row]), .pick = map_.row_names[*row]};
    const auto column = axes_.x.name_at(place.x());
    hit.outline.addRect(column ? cell(*row, *column) : axes_.row(*row));
    if (!column) return hit;
    if (!rows_.title.isEmpty()) hit.title = rows_.title + ": " + hit.title;
    hit.readings = {{columns_.title.isEmpty() ? tr("With") : columns_.title, one_line(map_.column_names[*column])},
                    {one_line(map_.value.title), number_text(value(*row, *column), map_.value.style)}};
    return hit;
  }

  const HeatMap& map_;
  AxisSpec columns_;
  AxisSpec rows_;
  double low_ = 0;
  double high_ = 1;
  bool has_data_ = false;
  PlotAxes axes_;
};

}  // namespace

std::unique_ptr<Drawing> heat_drawing(const Figure& figure) { return std::make_unique<HeatDrawing>(figure); }

}  // namespace assay::ui
