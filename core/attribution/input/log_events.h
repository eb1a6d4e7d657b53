#pragma once

#include <memory>

#include "core/attribution/input/amounts.h"
#include "core/attribution/input/clean_log.h"
#include "core/attribution/input/clock.h"
#include "core/attribution/journeys/sequences.h"
#include "core/base/progress.h"

/// Sorting a log by user and time. The rows are first dealt into buckets of users that fit the processor's cache,
/// which costs one pass over each column, where a sort of the whole would jump about in them.
namespace assay::attribution {

inline constexpr std::size_t users_a_bucket = 4096;

/// One row. It has no initialisers, so that millions can be allocated without being written twice.
struct Event {
  double time;
  Row row;
  Channel channel;
  std::uint16_t user : 15;  ///< within its bucket
  std::uint16_t converts : 1;
};

struct Bucket {
  std::unique_ptr<Event[]> events;
  std::size_t size = 0;
};

struct LogColumns {
  std::span<const Code> users;
  std::size_t user_count = 0;
  const Clock& clock;
  std::span<const Code> channel_codes;
  std::span<const Channel> channel_of_code;
  const Amounts& conversions;
  std::span<const RowKind> kinds;
};

struct DealtLog {
  std::vector<Bucket> buckets;
  Rows left_out;  ///< not ordinary, or without a user or a time
  double first_time = for_ever;
  double last_time = -for_ever;
};

DealtLog deal_by_user(const LogColumns& log, const Progress& progress);

/// By user, then by time with conversions last, and then as in the file.
std::vector<Event> sorted_events(Bucket bucket, const Progress& progress);

}  // namespace assay::attribution
