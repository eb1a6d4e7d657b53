#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/attribution/models/credit.h"
#include "core/attribution/settings.h"

namespace assay::attribution {

struct Period {
  std::string name;

  bool is_partial = false;  ///< the log, or the dates, cover only some of it
};

/// The journeys of one segment in one period.
struct Slice {
  std::uint32_t period = 0;
  std::uint32_t segment = 0;
  JourneyTotals total;  ///< of journeys with a touch
  JourneyTotals unattributed;
  double squares = 0;           ///< of each user's conversions, for a user who converts often is one observation
  std::vector<Credit> credits;  ///< by model, as in the outcome, and without the baseline
};

/// Each journey's credit under the models of the whole, added up by period and segment.
struct Breakdown {
  PeriodLength length = PeriodLength::Month;
  std::vector<Period> periods;  ///< in order; none for a table of paths
  Names segments;               ///< none unless a column was chosen
  std::vector<Slice> slices;    ///< only those with a journey
};

}  // namespace assay::attribution
