#include "ui/charts/axes/axis_labels.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace assay::ui {
namespace {

/// What Qt Charts leaves round a title, or between labels and the area.
constexpr double chart_padding = 7;

QString html_of(const QStringList& lines, const QString& style = "text-align:center") {
  return QString(R"(<div style="white-space:pre;%1">%2</div>)").arg(style, lines.join('\n').toHtmlEscaped());
}

double height_of_lines(const PaintContext& context, qsizetype lines) {
  return static_cast<double>(lines) * std::ceil(QFontMetricsF(context.painter().font()).height());
}

AxisLabels with_title(const PaintContext& context, const PlotAxis& axis) {
  if (axis.spec.title.isEmpty()) return {.margin = chart_padding};
  const QStringList lines =
      context.wrapped({.text = axis.spec.title, .box = {0, 0, axis.end - axis.start - 2, 0}, .lines = 2});
  return {.title = html_of(lines), .margin = 2 * chart_padding + height_of_lines(context, lines.size())};
}

/// Each is in the middle of a pixel, where its grid line is sharp.
std::vector<Tick> number_ticks(const PlotAxis& axis, double spacing) {
  const auto [low, high] = std::minmax({axis.scale.value(axis.start), axis.scale.value(axis.end)});
  TickRequest request{.low = low,
                      .high = high,
                      .most = std::clamp(static_cast<int>((axis.end - axis.start) / spacing), 2, 11),
                      .style = axis.spec.style,
                      .logarithmic = axis.spec.logarithmic,
                      .whole = axis.spec.whole};
  if (round_ticks(request).size() < 2) request.most *= 2;
  std::vector<Tick> ticks = round_ticks(request);
  for (Tick& tick : ticks) tick.at = std::floor(std::clamp(axis.pixel(tick.at), axis.start, axis.end - 1)) + 0.5;
  return ticks;
}

double widest_tick(const PaintContext& context, const std::vector<Tick>& ticks) {
  double widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, context.width_of(tick.label));
  return widest;
}

/// The names that can be written `spacing` apart: every so many, counting from the highlighted one.
std::vector<std::pair<double, Label>> spaced_names(const PlotAxis& axis, double spacing, double width, int lines) {
  const auto stride = static_cast<qsizetype>(std::max(1.0, std::ceil(spacing / axis.scale.pitch())));
  const qsizetype phase = std::max<qsizetype>(axis.spec.highlight, 0) % stride;
  const IndexRange shown = axis.shown();
  std::vector<std::pair<double, Label>> chosen;
  for (std::size_t i = shown.first; i < shown.end; ++i) {
    const auto name = static_cast<qsizetype>(i);
    if (name % stride != phase || !axis.shows(axis.pixel_of(i))) continue;
    chosen.emplace_back(axis.pixel_of(i), Label{.text = axis.spec.names[name],
                                                .box = {0, 0, width, 0},
                                                .bold = name == axis.spec.highlight,
                                                .lines = lines});
  }
  return chosen;
}

QString weight_style(const Label& label) { return label.bold ? "font-weight:600;" : ""; }

/// The lines that names need to stand level under their columns, or none if they must slant.
std::optional<int> level_lines(const PaintContext& context, const PlotAxis& axis, double widest) {
  const double line = context.line_height();
  const double pitch = axis.scale.pitch();
  if (widest + 4 <= pitch || (widest < 2 * line && pitch < 1.2 * line)) return 1;
  if (pitch < 36 || (pitch <= 110 && context.widest_of(axis.spec.names.join(' ').split(' ')) + 8 > pitch)) return {};
  if (widest <= 1.56 * pitch) return 2;
  return widest <= 2.34 * pitch || pitch > 110 ? std::optional(3) : std::nullopt;
}

/// Qt Charts centres a slanted label on its tick. So each is padded to one length, and its tick is moved to bring
/// its end under its column.
void slant_names(const PaintContext& context, const PlotAxes& axes, double widest, AxisLabels& labels) {
  constexpr double diagonal = std::numbers::sqrt2;
  const double line = context.line_height();
  const double length = std::min(widest, std::min(0.3 * axes.rect.height(), 130.0) * diagonal - line / 2);
  for (auto [middle, name] : spaced_names(axes.x, (axes.x.scale.pitch() < 1.1 * line ? 1.6 : 1.1) * line, 0, 1)) {
    name.box.setWidth(std::min(length, (middle - axes.rect.left()) * diagonal - line / 2));
    const QStringList text = context.wrapped(name);
    const QString padding = QString("margin-left:%1px").arg(qRound(length - context.width_of(text[0], name.bold)));
    labels.ticks.push_back({middle + 2 - length / 2 / diagonal, html_of(text, weight_style(name) + padding)});
  }
  labels.angle = -45;
  labels.margin += (length + line) / diagonal;
}

}  // namespace

AxisLabels left_labels(const PaintContext& context, const PlotAxes& axes) {
  const PlotAxis& axis = axes.y;
  const QString style = "text-align:right;margin-right:2px;";
  AxisLabels labels = with_title(context, axis);
  labels.margin += 3;
  if (!axis.spec.is_named()) {
    labels.ticks = number_ticks(axis, 29);
    labels.margin += widest_tick(context, labels.ticks);
    for (Tick& tick : labels.ticks) tick.label = html_of({tick.label}, style);
    return labels;
  }
  const double line = context.line_height();
  const double pitch = axis.scale.pitch();
  const double width = std::min({context.widest_of(axis.spec.names, /*bold=*/true), 0.38 * axes.rect.width(), 300.0});
  const int lines = std::clamp(static_cast<int>(pitch / line), 1, 3);
  for (const auto& [middle, name] : spaced_names(axis, (pitch < 0.8 * line ? 1.1 : 0.8) * line, width, lines)) {
    labels.ticks.push_back({middle, html_of(context.wrapped(name), style + weight_style(name))});
  }
  labels.margin += width;
  return labels;
}

AxisLabels bottom_labels(const PaintContext& context, const PlotAxes& axes) {
  const PlotAxis& axis = axes.x;
  AxisLabels labels = with_title(context, axis);
  if (!axis.spec.is_named()) {
    labels.ticks = number_ticks(axis, std::max(40.0, widest_tick(context, number_ticks(axis, 40)) + 14));
    for (double taken = axes.rect.left() - 4; Tick & tick : labels.ticks) {
      const double half = context.width_of(tick.label) / 2;
      const double overhang = std::max(0.0, std::ceil(tick.at + half - axes.rect.right()));
      const bool fits = tick.at - overhang - half >= taken + 4;
      if (fits) taken = tick.at + half;
      tick.label = html_of({fits ? tick.label : QString()}, QString("margin-right:%1px").arg(2 * overhang));
    }
    labels.margin += height_of_lines(context, 1);
    return labels;
  }
  const double widest = context.widest_of(axis.spec.names, /*bold=*/axis.spec.highlight >= 0);
  const std::optional<int> lines = level_lines(context, axis, widest);
  if (!lines) {
    slant_names(context, axes, widest, labels);
    return labels;
  }
  const double pitch = axis.scale.pitch();
  const double spacing = *lines > 1 || widest + 4 <= pitch ? pitch : widest + 10;
  for (const auto& [middle, name] : spaced_names(axis, spacing, spacing - 2, *lines)) {
    labels.ticks.push_back({middle, html_of(context.wrapped(name), weight_style(name) + "text-align:center")});
  }
  labels.margin += height_of_lines(context, *lines);
  return labels;
}

}  // namespace assay::ui
