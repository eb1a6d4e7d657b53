#pragma once

#include <optional>
#include <span>

#include "core/attribution/input/sale.h"
#include "core/attribution/journeys/cleaning.h"

namespace assay::attribution {

struct DuplicateRule {
  std::span<const Code> channels;  ///< by row
  double tick = 0;                 ///< the seconds between one time that the log can show and the next
  std::optional<double> seconds;   ///< the user's choice of how far apart duplicates may be
};

/// Marks each sale that logs an earlier one again, and moves any value that is its own to that one. `sales` are sorted
/// by user and time.
Duplicates mark_duplicates(std::span<Sale> sales, const DuplicateRule& rule);

}  // namespace assay::attribution
