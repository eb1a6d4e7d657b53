#pragma once

#include <cmath>
#include <span>

#include "core/analysis/figure.h"

/// Reading a figure, and what the user has done to it.
namespace assay::ui {

/// The user's title for the figure, or else its own.
inline const std::string& title_of(const Figure& figure, const FigureLook& look) {
  return look.title.empty() ? figure.title : look.title;
}

inline bool is_toggled(const FigureLook& look, const std::string& key) { return contains(look.toggled, key); }

inline bool is_filled(Mark mark) { return mark == Mark::Columns || mark == Mark::Area; }

/// `AnyFigure` is Figure, const or not.
template <class AnyFigure>
auto markers_of(AnyFigure& figure) {
  using Markers = decltype(std::span(std::get<XyPlot>(figure.plot).markers));
  if (auto* plot = std::get_if<XyPlot>(&figure.plot)) return Markers(plot->markers);
  auto* bars = std::get_if<BarPlot>(&figure.plot);
  return bars ? Markers(bars->markers) : Markers();
}

/// The number at `index`, or a blank if it is infinite or the list is shorter.
template <class Number>
double number_at(const std::vector<Number>& numbers, std::size_t index) {
  return index < numbers.size() && std::isfinite(numbers[index]) ? numbers[index] : blank;
}

}  // namespace assay::ui
