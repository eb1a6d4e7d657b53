#include "core/uplift/findings/places.h"

#include <algorithm>

#include "core/uplift/findings/view_model.h"

namespace assay::uplift {
namespace {

RowPlaces decile_places(Rows rows, const Outcome& outcome, const ArmOutcome& arm, const Table& table) {
  const Column* given = arm.scorer ? nullptr : &table.column(outcome.score);
  const auto score_of = [&](Row row) -> double { return given ? given->numbers()[row] : arm.scores[row]; };
  std::erase_if(rows, [&](Row row) { return is_blank(score_of(row)); });
  std::vector<double> scores;
  for (const Row row : rows) scores.push_back(score_of(row));
  std::vector<double> deciles(rows.size());
  for (std::size_t rank = 0; const std::uint32_t place : order_by(scores).places) {
    const std::size_t decile = rank++ * decile_count / rows.size();
    deciles[place] = static_cast<double>(decile);
  }
  return {.rows = std::move(rows), .across = std::move(deciles)};
}

/// `bars` has the group that each bar stands for, and `groups` the group of each of `rows`.
RowPlaces bar_places(const Rows& rows, const std::vector<std::uint32_t>& groups,
                     const std::vector<std::uint32_t>& bars) {
  RowPlaces places;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto bar = std::ranges::find(bars, groups[i]);
    if (bar == bars.end()) continue;
    places.rows.push_back(rows[i]);
    places.across.push_back(static_cast<double>(bar - bars.begin()));
  }
  return places;
}

RowPlaces band_places(const Rows& rows, const Column& column, const Banding& banding, std::span<const Band> bands) {
  std::vector<std::uint32_t> bars;
  for (const Band* band : comparable_bands(bands)) bars.push_back(band->slot);
  return bar_places(rows, slots_of(column, banding, rows), bars);
}

RowPlaces leaf_places(const ArmOutcome& arm) {
  std::vector<std::uint32_t> bars;
  for (const Segment* leaf : leaves_by_effect(arm.segments))
    bars.push_back(static_cast<std::uint32_t>(leaf - arm.segments.data()));
  return bar_places(all_rows(arm.leaves.size()), {arm.leaves.begin(), arm.leaves.end()}, bars);
}

}  // namespace

RowPlaces places_in(const std::string& figure_id, const Outcome& outcome, const Table& table, const View& view) {
  const ArmOutcome& arm = shown_arm(outcome, view, Planner(outcome, view));
  const Rows rows = rows_compared(outcome, static_cast<std::size_t>(&arm - outcome.arms.data()));
  if (figure_id == deciles_id && arm.assessment) return decile_places(rows, outcome, arm, table);
  if (figure_id == found_segments_id) return leaf_places(arm);
  if (figure_id == driver_profile_id && !arm.drivers.empty()) {
    const Driver& driver = shown_driver(arm, view);
    return band_places(rows, table.column(driver.feature), driver.banding, driver.bands);
  }
  for (const NamedSegment& segment : arm.named_segments) {
    if (figure_id == named_segment_id(segment.column))
      return band_places(rows, table.column(segment.column), segment.banding, segment.bands);
  }
  return {};
}

}  // namespace assay::uplift
