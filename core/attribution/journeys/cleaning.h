#pragma once

#include <string>

#include "core/base/values.h"

namespace assay::attribution {

/// Rows that log a conversion again. They are counted whether or not the settings keep them.
struct Duplicates {
  double by_order = 0;
  std::string order_column;
  bool are_items = false;  ///< an order's rows are its items, whose values add up
  double by_time = 0;
  double seconds = 0;        ///< how far apart those could be
  double taken_as_real = 0;  ///< alike, and at one time on a coarse clock, but no commoner than repeat purchases
};

struct Refunds {
  double rows = 0;
  double netted = 0;
  double unmatched = 0;  ///< the value that no purchase covers
};

/// They are counted whether or not the settings keep them.
struct Robots {
  double count = 0;
  Names busiest;  ///< the first few
  double rows = 0;
  double share = 0;  ///< of all rows
  double conversions = 0;
};

/// The rows that are not what they seem.
struct Cleaning {
  Duplicates duplicates;
  Refunds refunds;
  Robots robots;
};

}  // namespace assay::attribution
