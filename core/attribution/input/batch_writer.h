#pragma once

#include "core/attribution/input/channels.h"
#include "core/attribution/journeys/journeys.h"

namespace assay::attribution {

struct Touch {
  Channel channel = 0;
  float age = 0;  ///< days before the journey's end, in a log
};

/// Collects one batch of journeys, dropping and merging touches as the settings ask.
class BatchWriter {
 public:
  BatchWriter(const ChannelMap& channels, const Settings& settings, std::size_t expected_entries);

  /// Leaves `touches` in any state.
  void add(const Entry& entry, std::vector<Touch>& touches);

  void count_touch(Channel channel, double times = 1) { touches_[channel] += times; }
  void count_conversion_time(double days) { days_to_convert_.push_back(static_cast<float>(days)); }
  Census& census() { return census_; }

  /// Moves the batches into `journeys`, pooling their equal paths. Refuses journeys that hold nothing to attribute.
  static void gather(std::span<BatchWriter> writers, Journeys& journeys, const Progress& progress);

 private:
  void edit(std::vector<Touch>& touches, double journeys);

  const ChannelMap* channels_;
  bool drops_;
  bool merges_;
  Batch batch_;
  Sequences paths_;
  std::vector<double> touches_;
  std::vector<float> days_to_convert_;
  Census census_;
};

}  // namespace assay::attribution
