#include "ui/charts/axes/plot_axes.h"

#include <algorithm>
#include <cmath>

#include "ui/charts/axes/zoom.h"

namespace assay::ui {

IndexRange PlotAxis::shown() const {
  const auto index = [&](double value) {
    return static_cast<std::size_t>(std::clamp(value, 0.0, static_cast<double>(spec.names.size())));
  };
  if (!spec.is_named()) return {};
  return {index(std::floor(scale.value(start) + 0.501)), index(std::ceil(scale.value(end) + 0.499))};
}

std::optional<std::size_t> PlotAxis::name_at(double place) const {
  const double index = std::round(scale.value(place));
  if (!shows(place) || index < 0 || index >= static_cast<double>(spec.names.size())) return {};
  return static_cast<std::size_t>(index);
}

void PlotAxes::set_area(const QRectF& inside, const QRectF& window) {
  area = inside;
  const QRectF whole = whole_in(area, window);
  x = {x.spec, Scale(x.spec, whole.left(), whole.right()), area.left(), area.right()};
  // Names read downwards, and numbers upwards.
  const auto [low, high] =
      y.spec.is_named() ? std::pair(whole.top(), whole.bottom()) : std::pair(whole.bottom(), whole.top());
  y = {y.spec, Scale(y.spec, low, high), area.top(), area.bottom()};
}

QRectF PlotAxes::row(std::size_t name) const {
  const double pitch = y.scale.pitch();
  return QRectF(area.left(), y.pixel_of(name) - pitch / 2, area.width(), pitch) & area;
}

QRectF PlotAxes::column(std::size_t name) const {
  const double pitch = x.scale.pitch();
  return QRectF(x.pixel_of(name) - pitch / 2, area.top(), pitch, area.height()) & area;
}

}  // namespace assay::ui
