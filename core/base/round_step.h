#pragma once

#include <cmath>
#include <initializer_list>

namespace assay {

/// The smallest of 1, 2 and 5 times a power of ten that reaches `least`, give or take rounding.
inline double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least * (1 - 1e-9)) return factor * power;
  }
  return 10 * power;
}

}  // namespace assay
