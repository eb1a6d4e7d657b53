#include "core/attribution/input/batch_writer.h"

#include <algorithm>
#include <utility>

#include "core/base/refusal.h"

namespace assay::attribution {
namespace {

void add_census(Census& total, const Census& part) {
  for (double Census::* count :
       {&Census::users, &Census::rows_without_user, &Census::rows_without_time, &Census::rows_without_channel,
        &Census::rows_out_of_range, &Census::rows_with_stray_value, &Census::journeys_without_touch,
        &Census::touches_before_lookback, &Census::touches_dropped, &Census::touches_merged,
        &Census::journeys_cut_by_gap, &Census::open_journeys}) {
    total.*count += part.*count;
  }
}

}  // namespace

BatchWriter::BatchWriter(const ChannelMap& channels, const Settings& settings, std::size_t expected_entries)
    : channels_(&channels),
      drops_(!settings.drop.empty()),
      merges_(settings.merge_repeats),
      touches_(channels.names.size()) {
  batch_.entries.reserve(expected_entries);
  paths_.ends.reserve(expected_entries);
}

void BatchWriter::edit(std::vector<Touch>& touches, double journeys) {
  const auto is_droppable = [&](const Touch& touch) { return channels_->droppable[touch.channel]; };
  if (drops_ && !std::ranges::all_of(touches, is_droppable)) {
    census_.touches_dropped += journeys * static_cast<double>(std::erase_if(touches, is_droppable));
  }
  if (merges_) {
    // From the back, so that a run keeps the time of its latest touch.
    const auto kept = std::unique(touches.rbegin(), touches.rend(),
                                  [](const Touch& a, const Touch& b) { return a.channel == b.channel; });
    census_.touches_merged += journeys * static_cast<double>(touches.rend() - kept);
    touches.erase(touches.begin(), kept.base());
  }
}

void BatchWriter::add(const Entry& entry, std::vector<Touch>& touches) {
  if (touches.empty()) {
    census_.journeys_without_touch += entry.tally.nulls;
    if (entry.tally.conversions > 0) batch_.untouched.push_back(entry);
    return;
  }
  edit(touches, entry.tally.journeys());
  batch_.entries.push_back(entry);
  for (const Touch& touch : touches) paths_.items.push_back(touch.channel);
  paths_.close();
  if (entry.user == blank_code) return;
  for (const Touch& touch : touches) batch_.ages.push_back(touch.age);
  batch_.age_ends.push_back(static_cast<std::uint32_t>(batch_.ages.size()));
}

void BatchWriter::gather(std::span<BatchWriter> writers, Journeys& journeys, const Progress& progress) {
  SequencePool pool;
  journeys.touches.resize(journeys.channels.size());
  for (BatchWriter& writer : writers) {
    progress.check();
    Batch& batch = journeys.batches.emplace_back(std::move(writer.batch_));
    batch.path_ids = pool.add(std::exchange(writer.paths_, {}));
    for (const Entry& entry : batch.untouched) {
      journeys.unattributed += {.conversions = entry.tally.conversions, .value = entry.tally.value};
    }
    std::ranges::transform(journeys.touches, writer.touches_, journeys.touches.begin(), std::plus());
    append(journeys.days_to_convert, writer.days_to_convert_);
    add_census(journeys.census, writer.census_);
  }
  journeys.paths = std::move(pool).distinct();
  journeys.tallies.resize(journeys.paths.size());
  for (const Batch& batch : journeys.batches) {
    for (std::size_t i = 0; i < batch.entries.size(); ++i) {
      journeys.tallies[batch.path_ids[i]] += batch.entries[i].tally;
    }
  }

  if (sum_of(journeys.tallies).conversions > 0) return;
  if (journeys.unattributed.conversions == 0) refuse("No journey converted, so there is no credit to share out.");
  refuse(
      "No conversion has a touch before it, so there is no credit to share out. Check the channels, and any "
      "lookback, gap or dates.");
}

}  // namespace assay::attribution
