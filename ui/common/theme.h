#pragma once

#include <QColor>
#include <array>

#include "core/analysis/figure.h"

namespace assay::ui {

/// The colours of the window and its plots. Reports use the light one.
struct Theme {
  QColor window;   ///< side panels and the space between cards
  QColor surface;  ///< cards, plots and tables
  QColor text;
  QColor muted;  ///< axes and secondary text
  QColor line;   ///< borders and grid lines
  QColor accent;
  QColor selection;
  QColor warning;  ///< the ground of a notice
  QColor danger;   ///< the text of an error
  QColor neutral;
  std::array<QColor, 10> series;  ///< told apart with any common colour blindness

  /// Past the palette's end, its colours come again in other shades.
  QColor colour(Ink ink) const;

  /// The ground of a cell with this shade, from -1 to 1. Text stays legible on it.
  QColor tint(float shade) const;
};

const Theme& light_theme();
const Theme& dark_theme();

/// Widgets that paint for themselves repaint on QEvent::PaletteChange, which apply_theme() brings about.
const Theme& current_theme();

/// Sets the application's style, palette and style sheet. The sheet styles widgets by their "role" property.
void apply_theme(const Theme& theme);

/// Labels: "headline", "title", "group", "muted", "figure", "error". Frames: "card", "notice", "panel", "selection".
/// Buttons: "primary", "quiet".
template <class Widget>
Widget* with_role(Widget* widget, const char* role) {
  widget->setProperty("role", role);
  return widget;
}

}  // namespace assay::ui
