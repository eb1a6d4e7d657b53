#include "ui/charts/axes/axis_spec.h"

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

AxisSpec number_axis(const Axis& axis, const Extent& data) {
  AxisSpec spec{.title = one_line(axis.title),
                .style = axis.style,
                .logarithmic = axis.logarithmic && std::isfinite(data.least_positive),
                .whole = data.whole || (axis.style == NumberStyle::Count && data.high >= 3),
                .padding_low = 8,
                .padding_high = 8};
  const auto limit = [&](std::optional<double> given, double otherwise) {
    return given && std::abs(*given) <= largest_plotted && (!spec.logarithmic || *given > 0) ? *given : otherwise;
  };
  const double least = data.empty() ? 0 : data.low;
  spec.low = limit(axis.min, spec.logarithmic ? data.least_positive : least);
  spec.high = limit(axis.max, data.empty() ? 1 : data.high);
  if (spec.high - spec.low <= 1e-11 * std::abs(spec.low) + 1e-290) {
    const double room = room_around(spec.low, axis.style);
    spec.high = spec.low + room;
    if (!axis.min) spec.low -= room;
    spec.logarithmic = false;
  }
  return spec;
}

AxisSpec name_axis(const std::string& title, const Names& names, const std::string& highlight) {
  const auto chosen = std::ranges::find(names, highlight);
  return {.title = one_line(title),
          .low = -0.5,
          .high = std::max(1.0, static_cast<double>(names.size())) - 0.5,
          .names = one_line_each(names),
          .highlight = highlight.empty() || chosen == names.end() ? -1 : chosen - names.begin()};
}

Scale::Scale(const AxisSpec& spec, double low_end, double high_end) : logarithmic_(spec.logarithmic) {
  low_ = logarithmic_ ? std::log(spec.low) : spec.low;
  span_ = (logarithmic_ ? std::log(spec.high) : spec.high) - low_;
  const double length = high_end - low_end;
  const auto room = [&](double pixels) { return std::copysign(std::min(pixels, std::abs(length) / 3), length); };
  low_end_ = low_end + room(spec.padding_low);
  length_ = length - room(spec.padding_low) - room(spec.padding_high);
}

double Scale::pixel(double value) const {
  if (!std::isfinite(value) || (logarithmic_ && value <= 0)) return blank;
  constexpr double limit = 4e6;  // painters hold coordinates as fixed-point integers
  return std::clamp(low_end_ + ((logarithmic_ ? std::log(value) : value) - low_) / span_ * length_, -limit, limit);
}

double Scale::value(double pixel) const {
  const double place = low_ + (pixel - low_end_) / length_ * span_;
  return logarithmic_ ? std::exp(place) : place;
}

}  // namespace assay::ui
