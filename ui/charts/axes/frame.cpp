#include "ui/charts/axes/frame.h"

#include <algorithm>
#include <numbers>

#include "ui/charts/axes/zoom.h"

namespace assay::ui {
namespace {

constexpr double label_gap = 7;

std::vector<Tick> ticks_along(const FrameAxis& axis, double spacing) {
  if (axis.ruler.is_named()) return {};
  const double a = axis.scale.value(axis.start);
  const double b = axis.scale.value(axis.end);
  TickRequest request{.low = std::min(a, b),
                      .high = std::max(a, b),
                      .most = std::clamp(static_cast<int>((axis.end - axis.start) / spacing), 2, 11),
                      .style = axis.ruler.style,
                      .logarithmic = axis.ruler.logarithmic,
                      .whole = axis.ruler.whole};
  if (round_ticks(request).size() < 2) request.most *= 2;
  return round_ticks(request);
}

double widest_label(const Easel& easel, const FrameAxis& axis) {
  if (axis.ruler.is_named()) return easel.widest_of(axis.ruler.names, /*strong=*/true);
  double widest = 0;
  for (const Tick& tick : axis.ticks) widest = std::max(widest, easel.width_of(tick.label));
  return widest;
}

/// The names that can be written `spacing` apart: every so many, counting from the highlighted one.
std::vector<qsizetype> names_to_write(const FrameAxis& axis, double spacing) {
  const auto stride = static_cast<qsizetype>(std::max(1.0, std::ceil(spacing / axis.scale.pitch())));
  const qsizetype phase = std::max<qsizetype>(axis.ruler.highlight, 0) % stride;
  const IndexRange shown = axis.shown();
  std::vector<qsizetype> chosen;
  for (std::size_t i = shown.first; i < shown.end; ++i) {
    const auto name = static_cast<qsizetype>(i);
    if (name % stride == phase && axis.shows(axis.pixel_of(i))) chosen.push_back(name);
  }
  return chosen;
}

}  // namespace

IndexRange FrameAxis::shown() const {
  const auto index = [&](double value) {
    return static_cast<std::size_t>(std::clamp(value, 0.0, static_cast<double>(ruler.names.size())));
  };
  if (!ruler.is_named()) return {};
  return {index(std::floor(scale.value(start) + 0.501)), index(std::ceil(scale.value(end) + 0.499))};
}

std::optional<std::size_t> FrameAxis::name_at(double place) const {
  const double index = std::round(scale.value(place));
  if (!shows(place) || index < 0 || index >= static_cast<double>(ruler.names.size())) return {};
  return static_cast<std::size_t>(index);
}

Frame::Frame(const Easel& easel, const QRectF& rect, Ruler x, Ruler y, const QRectF& window)
    : rect_(rect), x_{.ruler = std::move(x)}, y_{.ruler = std::move(y)} {
  const double line = easel.line_height();
  const auto title_size = [&](const QString& title, double length) {
    return title.isEmpty() ? 0 : easel.height_of({.text = title, .box = {0, 0, length, 0}, .lines = 2}) + 5;
  };
  x_title_height_ = title_size(x_.ruler.title, rect.width());
  y_title_width_ = title_size(y_.ruler.title, rect.height());

  // Each axis needs the room that the other leaves, so the upright one is laid roughly first.
  const double top = std::round(rect.top() + 4);
  lay_y(top, rect.bottom() - x_title_height_ - line - label_gap, window);
  const double gutter = std::min(widest_label(easel, y_), std::min(0.38 * rect.width(), 300.0));
  const double left = std::round(rect.left() + y_title_width_ + gutter + label_gap + 2);
  lay_x(left, std::max(left + 1, std::round(rect.right() - 6)), window, easel);
  x_label_height_ = fit_x_labels(easel);
  lay_y(top, std::round(rect.bottom() - x_title_height_ - x_label_height_ - label_gap), window);
  area_ = QRectF(QPointF(x_.start, y_.start), QPointF(x_.end, y_.end));
}

void Frame::lay_x(double left, double right, const QRectF& window, const Easel& easel) {
  const QRectF whole = whole_in({left, 0, right - left, 1}, window);
  x_.start = left;
  x_.end = right;
  x_.scale = Scale(x_.ruler, whole.left(), whole.right());
  x_.ticks = ticks_along(x_, 40);
  if (!x_.ruler.is_named()) x_.ticks = ticks_along(x_, std::max(40.0, widest_label(easel, x_) + 14));
}

void Frame::lay_y(double top, double bottom, const QRectF& window) {
  y_.start = top;
  y_.end = std::max(top + 1, bottom);
  const QRectF whole = whole_in({0, top, 1, y_.end - top}, window);
  y_.scale =
      y_.ruler.is_named() ? Scale(y_.ruler, whole.top(), whole.bottom()) : Scale(y_.ruler, whole.bottom(), whole.top());
  y_.ticks = ticks_along(y_, 29);
}

/// Chooses between level, wrapped and slanted names, and gives the height that they take.
double Frame::fit_x_labels(const Easel& easel) {
  const double line = easel.line_height();
  if (!x_.ruler.is_named()) return line;
  const double pitch = x_.scale.pitch();
  const double widest = easel.widest_of(x_.ruler.names);
  if (widest + 4 <= pitch || (widest < 2 * line && pitch < 1.2 * line)) {
    x_label_pitch_ = widest + (widest + 4 <= pitch ? 4 : 10);
    return line;
  }
  if (pitch >= 36) {
    const QStringList words = x_.ruler.names.join(' ').split(' ');
    const bool words_fit = easel.widest_of(words) + 8 <= pitch || pitch > 110;
    for (const int lines : {2, 3}) {
      if (words_fit && (widest <= 0.78 * lines * pitch || (lines == 3 && pitch > 110))) return lines * line;
    }
  }
  x_slanted_ = true;
  x_label_pitch_ = (pitch < 1.1 * line ? 1.6 : 1.1) * line;
  return std::min((widest + line) / std::numbers::sqrt2, std::min(0.3 * rect_.height(), 130.0));
}

QRectF Frame::row(std::size_t name) const {
  const double pitch = y_.scale.pitch();
  return QRectF(area_.left(), y_.pixel_of(name) - pitch / 2, area_.width(), pitch) & area_;
}

QRectF Frame::column(std::size_t name) const {
  const double pitch = x_.scale.pitch();
  return QRectF(x_.pixel_of(name) - pitch / 2, area_.top(), pitch, area_.height()) & area_;
}

void Frame::paint_ground(const Easel& easel) const {
  const Theme& theme = easel.theme();
  if (y_.ruler.highlight >= 0) easel.painter().fillRect(row(y_.ruler.highlight), theme.selection);
  if (x_.ruler.highlight >= 0) easel.painter().fillRect(column(x_.ruler.highlight), theme.selection);
  const auto pen = [&](const Tick& tick) {
    return QPen(tick.at == 0 ? mixed(theme.line, theme.muted, 0.45) : mixed(theme.line, theme.surface, 0.35), 1);
  };
  for (const Tick& tick : x_.ticks) {
    const double place = std::min(x_.pixel(tick.at), x_.end - 1);
    easel.line({place, area_.top()}, {place, area_.bottom()}, pen(tick));
  }
  for (const Tick& tick : y_.ticks) {
    const double place = std::min(y_.pixel(tick.at), y_.end - 1);
    easel.line({area_.left(), place}, {area_.right(), place}, pen(tick));
  }
}

void Frame::paint_axes(const Easel& easel) const {
  easel.mask(rect_, area_);
  paint_x_labels(easel);
  paint_y_labels(easel);
  // A title is centred on the area, and spreads beyond it only if it must.
  const auto title_box = [&](const QString& title, double middle, double from, double to) {
    const double length = std::min(easel.width_of(title), to - from);
    return QRectF(std::max(from, std::min(middle - length / 2, to - length)), 0, length, 0);
  };
  const QColor muted = easel.theme().muted;
  const QRectF across = title_box(x_.ruler.title, area_.center().x(), rect_.left(), rect_.right());
  easel.write({.text = x_.ruler.title,
               .box = across.translated(0, rect_.bottom() - 2),
               .align = Qt::AlignBottom,
               .colour = muted,
               .lines = 2});
  const QRectF upright = title_box(y_.ruler.title, -area_.center().y(), -rect_.bottom(), -rect_.top());
  easel.write_turned({.text = y_.ruler.title, .box = upright, .align = Qt::AlignTop, .colour = muted, .lines = 2},
                     {rect_.left(), 0}, 90);
}

void Frame::paint_x_labels(const Easel& easel) const {
  const double top = area_.bottom() + label_gap - 2;
  double taken = rect_.left() - 4;
  for (const Tick& tick : x_.ticks) {
    const double width = easel.width_of(tick.label);
    const double left = std::min(x_.pixel(tick.at) - width / 2, rect_.right() - width);
    if (left < taken + 4) continue;
    easel.write({tick.label, {left, top, width, 0}, Qt::AlignTop, easel.theme().muted});
    taken = left + width;
  }
  const double width = std::max(x_.scale.pitch(), x_label_pitch_) - 2;
  const int lines = qRound(x_label_height_ / easel.line_height());
  for (const qsizetype name : names_to_write(x_, x_label_pitch_)) {
    const double middle = x_.pixel_of(name);
    Label label{.text = x_.ruler.names[name], .strong = name == x_.ruler.highlight};
    if (x_slanted_) {
      const double length =
          std::min(x_label_height_, middle - rect_.left()) * std::numbers::sqrt2 - easel.line_height() / 2;
      label.box = {-length, 0, length, 0};
      label.align = Qt::AlignRight;
      easel.write_turned(label, {middle + 2, top + 2}, 45);
    } else {
      label.box = {middle - width / 2, top, width, 0};
      label.align = Qt::AlignTop;
      label.lines = lines;
      easel.write(label);
    }
  }
}

void Frame::paint_y_labels(const Easel& easel) const {
  const double left = rect_.left() + y_title_width_;
  const auto box = [&](double middle) { return QRectF(left, middle, area_.left() - label_gap - left, 0); };
  for (const Tick& tick : y_.ticks) {
    const double middle = std::max(y_.pixel(tick.at), rect_.top() + easel.line_height() / 3);
    const double width = std::max(box(0).width(), easel.width_of(tick.label));
    easel.write({tick.label, {box(0).right() - width, middle, width, 0}, Qt::AlignRight, easel.theme().muted});
  }
  const int lines = std::clamp(static_cast<int>(y_.scale.pitch() / easel.line_height()), 1, 3);
  const double spacing = (y_.scale.pitch() < 0.8 * easel.line_height() ? 1.1 : 0.8) * easel.line_height();
  for (const qsizetype name : names_to_write(y_, spacing)) {
    easel.write({.text = y_.ruler.names[name],
                 .box = box(y_.pixel_of(name)),
                 .align = Qt::AlignRight,
                 .strong = name == y_.ruler.highlight,
                 .lines = lines});
  }
}

}  // namespace assay::ui
