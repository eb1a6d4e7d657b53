#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "ui/charts/painting/paint_context.h"

namespace assay::ui {

/// Colours for values from 0 to 1.
class ColourMap {
 public:
  static ColourMap sequential(const Theme& theme);
  static ColourMap diverging(const Theme& theme);

  /// For dots, which must show against the background at every value.
  static ColourMap vivid();

  QRgb operator()(double share) const { return colours_[static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * 255)]; }

 private:
  explicit ColourMap(const std::vector<QColor>& stops);

  std::array<QRgb, 256> colours_{};
};

inline double colour_bar_height(const PaintContext& context) { return context.line_height() + 6; }

/// Paints the colours between the words for its ends, in a strip at the top of `rect`.
void paint_colour_bar(const PaintContext& context, const QRectF& rect, const ColourMap& colours, const QString& title,
                      const std::array<QString, 2>& ends);

}  // namespace assay::ui
