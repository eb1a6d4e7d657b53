#include "core/attribution/parts/parts.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/wording.h"

namespace assay::attribution {
namespace {

/// Markov credits channels and not journeys, and calibration rescales channels, so each channel's parts are brought to
/// its whole. Credit that no journey holds goes to the parts by their conversions.
void scale_to(const ModelCredit& whole, bool has_baseline, Measure measure, std::vector<Part>& parts) {
  double converted = 0;
  for (const Part& part : parts) converted += measured(part.total, measure);
  for (std::size_t channel = 0; const double credit : whole.credit.channels[measure]) {
    double held = 0;
    for (const Part& part : parts) held += part.credit.channels[measure][channel];
    for (Part& part : parts) {
      if (measure == Measure::Conversions) part.rescaling.push_back(std::max(1.0, share_of(credit, held)));
      double& own = part.credit.channels[measure][channel];
      own = credit * (held != 0 ? own / held : share_of(measured(part.total, measure), converted));
    }
    ++channel;
  }
  if (!has_baseline) return;
  for (Part& part : parts) {
    part.credit.baseline[measure] = measured(part.total, measure) - sum_of(part.credit.channels[measure]);
  }
}

/// The credited conversions, as a number of independent users (Kish's effective sample size).
double users_behind(const Part& part) {
  return sum_of(part.credit.channels.conversions) * share_of(part.total.conversions, part.squares);
}

/// The z test of two proportions, with Yates's correction, for each channel that is large enough for it.
void add_changes(const Part& part, const Part& other, std::size_t index, std::size_t comparisons,
                 std::vector<ShareChange>& changes) {
  constexpr double fewest_expected = 5;
  const double own_users = users_behind(part);
  const double other_users = users_behind(other);
  const std::vector<double> own = shares_among(part.credit.channels.conversions);
  const std::vector<double> others = shares_among(other.credit.channels.conversions);
  const double bar = z_95_among(2 * comparisons * own.size());
  for (std::size_t channel = 0; channel < own.size(); ++channel) {
    const double own_count = own_users / part.rescaling[channel];
    const double other_count = other_users / part.rescaling[channel];
    const double pooled = (own[channel] * own_count + others[channel] * other_count) / (own_count + other_count);
    if (!(std::min(pooled, 1 - pooled) * std::min(own_count, other_count) >= fewest_expected)) continue;
    const double scarcity = 1 / own_count + 1 / other_count;
    const double strength =
        (std::abs(own[channel] - others[channel]) - scarcity / 2) / std::sqrt(pooled * (1 - pooled) * scarcity);
    if (strength > bar) changes.push_back({index, channel, own[channel], others[channel], strength});
  }
}

}  // namespace

Part& Part::operator+=(const Part& other) {
  total += other.total;
  unattributed += other.unattributed;
  squares += other.squares;
  credit += other.credit;
  return *this;
}

Estimate Part::share(std::size_t channel) const {
  const double users = users_behind(*this) / rescaling[channel];
  if (!(users > 0)) return {};
  const double own = credit.channels.conversions[channel] / sum_of(credit.channels.conversions);
  return own < 0 || own > 1 ? Estimate{own} : rate_interval(own * users, users);
}

std::vector<Part> parts_by(SplitBy split, const Outcome& outcome, const ModelCredit& whole, Model base) {
  const Breakdown& breakdown = outcome.breakdown;
  const bool by_period = split != SplitBy::Segment && !breakdown.periods.empty();
  const bool by_segment = split != SplitBy::Period && !breakdown.segments.empty();
  if (!by_period && !by_segment) return {};

  const auto model = static_cast<std::size_t>(outcome.find(base) - outcome.models.data());
  std::map<std::pair<std::uint32_t, std::uint32_t>, Part> found;
  for (const Slice& slice : breakdown.slices) {
    Names names;
    if (by_period) names.push_back(breakdown.periods[slice.period].name);
    if (by_segment) names.push_back(breakdown.segments[slice.segment]);
    const Part own{.name = joined(names, ", "),
                   .is_partial = by_period && breakdown.periods[slice.period].is_partial,
                   .total = slice.total,
                   .unattributed = slice.unattributed,
                   .squares = slice.squares,
                   .credit = slice.credits[model]};
    const auto [place, is_new] = found.try_emplace({by_period ? slice.period : 0, by_segment ? slice.segment : 0}, own);
    if (!is_new) place->second += own;
  }
  std::vector<Part> parts;
  for (auto& [key, part] : found) parts.push_back(std::move(part));
  for (const Measure measure : measures) scale_to(whole, outcome.has_baseline(whole.model), measure, parts);
  return parts;
}

bool convert_differently(const Part& part, const Part& other) {
  constexpr double clear_errors = 3;
  const double pooled =
      (part.total.conversions + other.total.conversions) / (part.total.journeys() + other.total.journeys());
  const double repeats = share_of(part.squares + other.squares, part.total.conversions + other.total.conversions);
  const double scarcity = 1 / part.total.journeys() + 1 / other.total.journeys();
  const double gap = part.total.conversions / part.total.journeys() - other.total.conversions / other.total.journeys();
  return std::abs(gap) - scarcity / 2 > clear_errors * std::sqrt(repeats * pooled * (1 - pooled) * scarcity);
}

std::vector<ShareChange> changes_between(const Part& part, const Part& other) {
  std::vector<ShareChange> changes;
  add_changes(part, other, 0, 1, changes);
  std::ranges::stable_sort(changes, std::greater(), &ShareChange::strength);
  return changes;
}

std::vector<ShareChange> outliers_among(const std::vector<Part>& parts) {
  std::vector<ShareChange> changes;
  if (parts.empty()) return changes;
  Part all = parts.front();
  for (const Part& part : std::span(parts).subspan(1)) all += part;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].is_partial) continue;
    Part rest = all;
    rest.total.conversions -= parts[i].total.conversions;
    rest.squares -= parts[i].squares;
    std::vector<double>& credit = rest.credit.channels.conversions;
    std::ranges::transform(credit, parts[i].credit.channels.conversions, credit.begin(), std::minus());
    add_changes(parts[i], rest, i, parts.size(), changes);
  }
  std::ranges::stable_sort(changes, std::greater(), &ShareChange::strength);
  return changes;
}

}  // namespace assay::attribution
