#include "ui/charts/axes/ruler.h"

#include <algorithm>
#include <cmath>

#include "ui/charts/painting/plot_text.h"

namespace assay::ui {
namespace {

/// The room to leave on either side of a value that never changes.
double room_around(double value, NumberStyle style) {
  constexpr double day = 86400;
  if (style == NumberStyle::Date) return std::max(day, std::abs(value) * 1e-6);
  if (std::abs(value) > 1e-290) return std::abs(value) / 10;
  return style == NumberStyle::Percent || style == NumberStyle::Points ? 0.01 : 1;
}

}  // namespace

Ruler number_ruler(const Axis& axis, const Extent& data) {
  Ruler ruler{.title = one_line(axis.title),
              .style = axis.style,
              .logarithmic = axis.logarithmic && std::isfinite(data.least_positive),
              .whole = data.whole || (axis.style == NumberStyle::Count && data.high >= 3),
              .room_below = 8,
              .room_above = 8};
  const auto limit = [&](std::optional<double> given, double otherwise) {
    return given && std::abs(*given) <= largest_plotted && (!ruler.logarithmic || *given > 0) ? *given : otherwise;
  };
  const double least = data.empty() ? 0 : data.low;
  ruler.low = limit(axis.min, ruler.logarithmic ? data.least_positive : least);
  ruler.high = limit(axis.max, data.empty() ? 1 : data.high);
  if (ruler.high - ruler.low <= 1e-11 * std::abs(ruler.low) + 1e-290) {
    const double room = room_around(ruler.low, axis.style);
    ruler.high = ruler.low + room;
    if (!axis.min) ruler.low -= room;
    ruler.logarithmic = false;
  }
  return ruler;
}

Ruler name_ruler(const std::string& title, const Names& names, const std::string& highlight) {
  const auto chosen = std::ranges::find(names, highlight);
  return {.title = one_line(title),
          .low = -0.5,
          .high = std::max(1.0, static_cast<double>(names.size())) - 0.5,
          .names = one_line_each(names),
          .highlight = highlight.empty() || chosen == names.end() ? -1 : chosen - names.begin()};
}

Scale::Scale(const Ruler& ruler, double low_end, double high_end) : logarithmic_(ruler.logarithmic) {
  low_ = logarithmic_ ? std::log(ruler.low) : ruler.low;
  span_ = (logarithmic_ ? std::log(ruler.high) : ruler.high) - low_;
  const double length = high_end - low_end;
  const auto room = [&](double pixels) { return std::copysign(std::min(pixels, std::abs(length) / 3), length); };
  low_end_ = low_end + room(ruler.room_below);
  length_ = length - room(ruler.room_below) - room(ruler.room_above);
}

double Scale::pixel(double value) const {
  if (!std::isfinite(value) || (logarithmic_ && value <= 0)) return blank;
  constexpr double reach = 4e6;  // painters hold coordinates as fixed-point integers
  return std::clamp(low_end_ + ((logarithmic_ ? std::log(value) : value) - low_) / span_ * length_, -reach, reach);
}

double Scale::value(double pixel) const {
  const double place = low_ + (pixel - low_end_) / length_ * span_;
  return logarithmic_ ? std::exp(place) : place;
}

}  // namespace assay::ui
