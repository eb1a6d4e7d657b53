#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "ui/charts/painting/easel.h"

namespace assay::ui {

/// Colours for values from 0 to 1.
class Ramp {
 public:
  static Ramp sequential(const Theme& theme);
  static Ramp diverging(const Theme& theme);

  /// For dots, which must show against the background at every value.
  static Ramp vivid();

  QRgb operator()(double share) const { return colours_[static_cast<std::size_t>(std::clamp(share, 0.0, 1.0) * 255)]; }

 private:
  explicit Ramp(const std::vector<QColor>& stops);

  std::array<QRgb, 256> colours_{};
};

inline double ramp_height(const Easel& easel) { return easel.line_height() + 6; }

/// Paints the ramp between the words for its ends, in a strip at the top of `rect`.
void paint_ramp(const Easel& easel, const QRectF& rect, const Ramp& ramp, const QString& title,
                const std::array<QString, 2>& ends);

}  // namespace assay::ui
