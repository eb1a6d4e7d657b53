#include "core/attribution/parts/break_down.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/attribution/input/segments.h"
#include "core/attribution/parts/periods.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay::attribution {
namespace {

class SliceCounter {
 public:
  SliceCounter(const Table& table, const Journeys& journeys, const Outcome& outcome, const Settings& settings)
      : timeline_(journeys.timeline),
        outcome_(outcome),
        times_(journeys.from_log ? table.find(settings.time) : nullptr),
        periods_(journeys.timeline, settings.period),
        segments_(table, settings),
        width_(std::max<std::size_t>(segments_.names().size(), 1)),
        places_((periods_.all().size() + 1) * width_, unplaced) {}

  bool has_parts() const { return !periods_.all().empty() || !segments_.names().empty(); }

  void add_loss(const Entry& entry, std::span<const float> ages) {
    const std::uint32_t segment = segments_.of(entry.row, entry.first_row);
    const double offset = offset_of(entry);
    touched_.clear();
    for (const float age : ages) {
      const double time = entry.time - age * seconds_a_day;
      if (timeline_.keeps(time)) touched_.push_back(periods_.of(time + offset));
    }
    if (touched_.empty()) touched_.push_back(periods_.of(entry.time + offset));
    const double each = entry.tally.nulls / static_cast<double>(touched_.size());
    for (const std::uint32_t period : touched_) slice(period, segment).total.nulls += each;
  }

  void add_conversion(const Entry& entry, std::size_t path, std::span<const float> ages, JourneyShares& shares) {
    Slice& own = slice_of(entry);
    own.total += {.conversions = entry.tally.conversions, .value = entry.tally.value};
    count_square(entry, own);
    const Path channels = shares.channels_of(path);
    for (std::size_t model = 0; model < own.credits.size(); ++model) {
      for (const Measure measure : measures) {
        const double amount = measured(entry.tally, measure);
        if (amount == 0) continue;
        const std::span<const double> split = shares.of(outcome_.models[model].model, measure, path, ages);
        std::vector<double>& credit = own.credits[model].channels[measure];
        for (std::size_t i = 0; i < channels.size(); ++i) credit[channels[i]] += split[i] * amount;
      }
    }
  }

  void add_untouched(const Entry& entry) {
    slice_of(entry).unattributed += {.conversions = entry.tally.conversions, .value = entry.tally.value};
  }

  Breakdown finish() && {
    Breakdown breakdown{periods_.length(), periods_.all(), segments_.names(), std::move(slices_)};
    if (contains(breakdown.slices, undated(), &Slice::period) && !breakdown.periods.empty()) {
      breakdown.periods.push_back({"(no time)", true});
    }
    std::ranges::sort(breakdown.slices, {}, [](const Slice& each) { return std::pair(each.period, each.segment); });
    return breakdown;
  }

 private:
  static constexpr std::size_t unplaced = ~std::size_t{0};

  std::uint32_t undated() const { return static_cast<std::uint32_t>(periods_.all().size()); }

  /// Periods go by the clock on which the time was written.
  double offset_of(const Entry& entry) const {
    return times_ && !times_->offsets().empty() ? 60.0 * times_->offsets()[entry.row] : 0;
  }

  Slice& slice_of(const Entry& entry) {
    return slice(is_blank(entry.time) ? undated() : periods_.of(entry.time + offset_of(entry)),
                 segments_.of(entry.row, entry.first_row));
  }

  Slice& slice(std::uint32_t period, std::uint32_t segment) {
    constexpr std::size_t most_figures = 2'000'000;
    std::size_t& place = places_[period * width_ + segment];
    if (place != unplaced) return slices_[place];
    if (slices_.size() * outcome_.channels.size() > most_figures) {
      refuse_setting("period", "{} are too many to break down so finely. Choose longer periods, or group the channels.",
                     counted(outcome_.channels.size(), "channel"));
    }
    place = slices_.size();
    return slices_.emplace_back(
        Slice{period, segment, {}, {}, 0, std::vector(outcome_.models.size(), Credit::none(outcome_.channels.size()))});
  }

  void count_square(const Entry& entry, Slice& own) {
    if (entry.user == blank_code) {
      own.squares += entry.tally.conversions;
      return;
    }
    const std::tuple place(entry.user, own.segment);
    if (std::exchange(last_place_, place) != place) earlier_ = 0;
    own.squares += entry.tally.conversions * (entry.tally.conversions + 2 * earlier_);
    earlier_ += entry.tally.conversions;
  }

  const Timeline& timeline_;
  const Outcome& outcome_;
  const Column* times_;
  Periods periods_;
  Segments segments_;
  std::size_t width_;
  std::vector<std::size_t> places_;  ///< among the slices, by period and then segment
  std::vector<Slice> slices_;
  std::vector<std::uint32_t> touched_;
  std::tuple<Code, std::uint32_t> last_place_;
  double earlier_ = 0;  ///< conversions of the user in hand, in the segment in hand
};

}  // namespace

Breakdown break_down(const Table& table, const Journeys& journeys, const Outcome& outcome, const Settings& settings,
                     JourneyShares& shares, const Progress& progress) {
  SliceCounter counter(table, journeys, outcome, settings);
  if (!counter.has_parts()) return {};
  journeys.for_each_entry(progress, [&](const Entry& entry, std::size_t path, std::span<const float> ages) {
    if (entry.tally.conversions > 0) counter.add_conversion(entry, path, ages, shares);
    if (entry.tally.nulls > 0) counter.add_loss(entry, ages);
  });
  for (const Batch& batch : journeys.batches) {
    for (const Entry& entry : batch.untouched) counter.add_untouched(entry);
  }
  return std::move(counter).finish();
}

}  // namespace assay::attribution
