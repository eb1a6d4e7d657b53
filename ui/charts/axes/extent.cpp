#include "ui/charts/axes/extent.h"

#include <algorithm>
#include <cmath>

namespace assay::ui {

void Extent::include(double number) {
  if (!std::isfinite(number)) return;
  number = std::clamp(number, -largest_plotted, largest_plotted);
  low = std::min(low, number);
  high = std::max(high, number);
  if (number > 0) least_positive = std::min(least_positive, number);
  whole = whole && number == std::floor(number);
}

void Extent::include(const std::vector<double>& numbers) {
  for (const double number : numbers) include(number);
}

}  // namespace assay::ui
