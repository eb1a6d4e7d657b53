#pragma once

#include "core/table/column.h"

namespace assay::attribution {

/// A row of a log that converts, or refunds.
struct Sale {
  Code user = blank_code;
  double time = 0;  ///< infinite where the row has none
  Row row = 0;
  double conversions = 0;  ///< for a refund, those that it takes back
  double value = 0;        ///< for a refund, what it pays back
  double order = blank;    ///< equal for rows of one order
  bool is_refund = false;
  bool is_duplicate = false;

  bool has_order() const { return !is_blank(order); }
};

}  // namespace assay::attribution
