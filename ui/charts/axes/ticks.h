#pragma once

#include <QString>
#include <limits>
#include <vector>

#include "core/base/wording.h"

namespace assay::ui {

/// The least and greatest of some numbers, blanks and infinities apart.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
  double least_positive = std::numeric_limits<double>::infinity();
  bool whole = true;  ///< no number has a fraction

  void include(double number);
  void include(const std::vector<double>& numbers);
  bool empty() const { return low > high; }
};

struct Tick {
  double at = 0;
  QString label;
};

struct TickRequest {
  double low = 0;
  double high = 1;
  int most = 6;
  NumberStyle style = NumberStyle::Plain;
  bool logarithmic = false;
  bool whole = false;  ///< no ticks between whole numbers
};

/// Ticks at round numbers or dates, each labelled with just the digits that tell it from its neighbours.
std::vector<Tick> round_ticks(const TickRequest& request);

}  // namespace assay::ui
