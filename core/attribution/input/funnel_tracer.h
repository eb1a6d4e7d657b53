#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/attribution/input/log_events.h"
#include "core/attribution/input/segments.h"
#include "core/attribution/journeys/journeys.h"

namespace assay::attribution {

/// Follows each user of a log through the steps of a funnel. It does nothing if the settings ask for none.
class FunnelTracer {
 public:
  /// Of the `journeys`, it reads the channels and the timeline.
  FunnelTracer(const Table& table, const Settings& settings, const Journeys& journeys, std::size_t buckets);

  /// One user's sorted `events`. Different buckets may be traced side by side.
  void trace(std::size_t bucket, std::span<const Event> events);

  Funnel finish(Names& notes) const;

 private:
  struct Entrant {
    Channel channel = no_channel;
    std::uint32_t segment = 0;
    std::size_t steps = 0;
  };

  struct Traced {
    std::vector<Entrant> entrants;
    std::vector<float> days;     ///< for each entrant, before each step but the first
    std::vector<double> credit;  ///< by step, then by channel
    std::vector<Channel> met;    ///< by the user in hand
  };

  std::vector<FunnelGroup> groups(const Names& names, const std::function<std::size_t(const Entrant&)>& group_of) const;

  const Journeys& journeys_;
  std::optional<Column> events_;
  std::optional<Segments> segments_;
  Names steps_;
  std::vector<std::size_t> step_of_level_;  ///< past the last step for an event that is none
  std::vector<Traced> traced_;
};

}  // namespace assay::attribution
