#include "ui/charts/painting/colours.h"

#include <cmath>

namespace assay::ui {

QColor mixed(const QColor& from, const QColor& to, double share) {
  const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
  return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor translucent(QColor colour, double opacity) {
  colour.setAlphaF(static_cast<float>(opacity));
  return colour;
}

QColor legible_on(const QColor& ground) {
  const auto linear = [](float channel) { return std::pow(channel, 2.2); };
  const double luminance =
      0.2126 * linear(ground.redF()) + 0.7152 * linear(ground.greenF()) + 0.0722 * linear(ground.blueF());
  constexpr double equal_contrast = 0.2;  // with either, by WCAG's ratio
  return luminance > equal_contrast ? QColor(0x14181f) : QColor(Qt::white);
}

}  // namespace assay::ui
