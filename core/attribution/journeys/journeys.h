#pragma once

#include "core/attribution/journeys/cleaning.h"
#include "core/attribution/journeys/funnel.h"
#include "core/attribution/journeys/sequences.h"
#include "core/attribution/journeys/timeline.h"
#include "core/attribution/journeys/totals.h"
#include "core/base/progress.h"
#include "core/table/column.h"

namespace assay::attribution {

/// One journey of a log, or all the journeys on one row of a table of paths.
struct Entry {
  JourneyTotals tally;
  Row row = 0;             ///< where it ends
  Code user = blank_code;  ///< blank outside a log
  Row first_row = row;
  double time = blank;  ///< when it ends, in a log
};

/// A few thousand entries. A user's are adjacent, and in one batch.
struct Batch {
  std::vector<Entry> entries;
  std::vector<std::uint32_t> path_ids;  ///< for each entry, an index into Journeys::paths
  std::vector<float> ages;              ///< in a log, for each touch of each entry: days to the entry's end
  std::vector<std::uint32_t> age_ends;  ///< by entry
  std::vector<Entry> untouched;         ///< conversions without a touch
};

/// What building journeys did with the rows.
struct Census {
  double users = 0;
  double rows_without_user = 0;
  double rows_without_time = 0;
  double rows_without_channel = 0;
  double rows_out_of_range = 0;
  double rows_with_stray_value = 0;   ///< a value, but no conversion
  double journeys_without_touch = 0;  ///< of those that did not convert
  double touches_before_lookback = 0;
  double touches_dropped = 0;
  double touches_merged = 0;
  double journeys_cut_by_gap = 0;
  double open_journeys = 0;
};

/// A name in the data that was grouped or pooled into a channel.
struct Member {
  std::string name;
  Channel channel = 0;
  double share = 1;  ///< of that channel's touches
};

struct Journeys {
  Names channels;
  std::vector<Member> members;
  std::vector<double> touches;  ///< by channel, before any is merged or dropped, for they were all paid for
  Sequences paths;              ///< distinct, and none empty
  TotalsList tallies;           ///< by path
  std::vector<Batch> batches;
  JourneyTotals unattributed;
  bool from_log = false;
  Timeline timeline;
  Funnel funnel;
  std::vector<float> days_to_convert;
  Census census;
  Cleaning cleaning;
  Names notes;

  std::size_t entry_count() const;

  /// Calls `visit` with each entry, its path's index and the ages of its touches (none outside a log).
  template <class Visit>
  void for_each_entry(const Progress& progress, Visit visit) const {
    for (const Batch& batch : batches) {
      progress.check();
      std::span<const float> ages = batch.ages;
      for (std::size_t i = 0; i < batch.entries.size(); ++i) {
        // Paths lie scattered in memory, so those of later entries are fetched in two steps.
        if (i + 16 < batch.entries.size()) __builtin_prefetch(&paths.ends[batch.path_ids[i + 16]]);
        if (i + 8 < batch.entries.size()) __builtin_prefetch(&paths.items[paths.ends[batch.path_ids[i + 8]] - 1]);
        const std::size_t timed = from_log ? batch.age_ends[i] - (batch.ages.size() - ages.size()) : 0;
        visit(batch.entries[i], std::size_t{batch.path_ids[i]}, ages.first(timed));
        ages = ages.subspan(timed);
      }
    }
  }

  /// The same for those that converted.
  template <class Visit>
  void for_each_conversion(const Progress& progress, Visit visit) const {
    for_each_entry(progress, [&](const Entry& entry, std::size_t path, std::span<const float> ages) {
      if (entry.tally.conversions > 0) visit(entry, path, ages);
    });
  }
};

/// Paths sorted into groups, such as by their set of channels.
struct Grouping {
  std::vector<std::uint32_t> group_of;  ///< by path
  std::size_t count = 0;

  TotalsList pooled(std::span<const JourneyTotals> by_path) const;
};

/// "Search > Email × 2", with repeats folded.
std::string path_in_words(Path path, const Names& channels);

}  // namespace assay::attribution
