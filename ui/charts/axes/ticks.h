#pragma once

#include <QString>
#include <vector>

#include "core/base/wording.h"

namespace assay::ui {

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
