#pragma once

#include <cstdint>
#include <vector>

#include "core/attribution/input/amounts.h"
#include "core/attribution/input/clock.h"
#include "core/attribution/journeys/cleaning.h"
#include "core/attribution/settings.h"
#include "core/base/progress.h"

namespace assay::attribution {

enum class RowKind : std::uint8_t { Ordinary, Duplicate, Refund, Robot };

/// A log's columns as they were written.
struct RawLog {
  std::span<const Code> users;
  std::size_t user_count = 0;
  const Clock& clock;
  std::span<const Code> channel_codes;
  Amounts conversions;
  Amounts values;
};

struct CleanLog {
  std::vector<RowKind> kinds;  ///< by row; only ordinary ones join journeys
  Amounts conversions;         ///< each on one row, and less any refunds
  Amounts values;
  Cleaning found;
};

/// Counts each conversion once, nets refunds against their purchases, and finds robots.
CleanLog clean_log(const Table& table, const RawLog& log, const Settings& settings, const Progress& progress);

}  // namespace assay::attribution
