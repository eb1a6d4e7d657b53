#include "core/uplift/decisions/lead.h"

#include <algorithm>

namespace assay::uplift {
namespace {

/// A top share of fewer rows shows too little to go by, and takes the lead for each person of the least that does.
double least_measurable_percent(double rows) {
  constexpr double fewest_rows = 60;
  return std::clamp(std::ceil(100 * fewest_rows / rows), 1.0, 50.0);
}

double least_measurable_percent(const Assessment& assessment) {
  return std::max<double>(least_measurable_percent(assessment.rows), assessment.best().first_percent);
}

Lead in_proportion(const Lead& lead, double part) { return {part * lead.value, part * part * lead.variance}; }

template <class Number>
double height_at(std::span<const Number> heights, double percent) {
  const std::size_t below = std::min(static_cast<std::size_t>(percent), curve_points - 2);
  return std::lerp(double{heights[below]}, double{heights[below + 1]}, percent - static_cast<double>(below));
}

template <class Number>
double height_over_chord(std::span<const Number> heights, double percent, double least_percent) {
  const double measured = std::max(percent, least_percent);
  return (height_at(heights, measured) - heights.back() * measured / 100) * percent / measured;
}

}  // namespace

Lead lead_at(const Assessment& assessment, double percent) {
  const Curve& curve = assessment.best().uplift_curve;
  const double measured = std::max(percent, least_measurable_percent(assessment));
  // The rest of the curve's error is that of the average effect.
  const double variance = std::pow(height_at<double>(curve.standard_errors, measured), 2) -
                          std::pow(curve.standard_errors.back() * measured / 100, 2);
  return in_proportion({height_over_chord<double>(curve.heights, measured, measured), std::max(variance, 0.0)},
                       percent / measured);
}

Peak peak_of(const Assessment& assessment, double slope, double most_percent) {
  const double least = least_measurable_percent(assessment);
  std::vector<double> percents = {0, most_percent};
  for (int percent = 1; percent < most_percent; ++percent) percents.push_back(percent);
  const auto highest = [&](std::span<const float> error) {
    return std::ranges::max(percents, {}, [&](double percent) {
      return slope * percent / 100 + height_over_chord<double>(assessment.best().uplift_curve.heights, percent, least) +
             (error.empty() ? 0 : height_over_chord(error, percent, least));
    });
  };
  const std::size_t resamples = assessment.resampled_errors.size() / curve_points;
  double luck = 0;
  for (std::size_t resample = 0; resample < resamples; ++resample) {
    const auto error = std::span(assessment.resampled_errors).subspan(resample * curve_points, curve_points);
    luck += optimism_margin * height_over_chord(error, highest(error), least) / static_cast<double>(resamples);
  }
  const double percent = highest({});
  return {percent, std::max(0.0, std::min(luck, lead_at(assessment, percent).value))};
}

bool MixedRanking::can_be_measured(const Outcome& outcome) {
  return outcome.arms.size() > 1 && std::ranges::all_of(outcome.arms, [](const ArmOutcome& arm) {
           return arm.audit.size() > 0 && arm.population() == Population::Everyone;
         });
}

MixedRanking::MixedRanking(const Outcome& outcome, const Terms& terms, double audience) : outcome_(outcome) {
  Rows rows;
  for (const ArmOutcome& arm : outcome.arms) append(rows, arm.audit.rows);
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  Effects effects;
  for (const ArmOutcome& arm : outcome.arms) {
    effects.emplace_back();
    for (const Row row : rows) effects.back().push_back(arm.scores[row]);
  }
  Terms scaled = terms;
  scaled.budget *= static_cast<double>(rows.size()) / audience;
  priority_ = prioritise(effects, scaled, std::nullopt);

  for (const ArmOutcome& arm : outcome.arms) chosen_.push_back({.overall = effect_in(arm.audit).effect});
  double spend = 0;
  for (std::uint32_t rank = 0; rank < rows.size(); ++rank) {
    const std::uint32_t person = priority_.order.places[rank];
    const std::size_t arm = priority_.arms[person];
    spend += terms.costs[arm];
    if (!scaled.affords(spend)) affordable_percent_ = std::min(affordable_percent_, percent_of(rank));
    const Rows& audited = outcome.arms[arm].audit.rows;
    const auto found = std::ranges::lower_bound(audited, rows[person]);
    if (found == audited.end() || *found != rows[person]) continue;
    chosen_[arm].places.push_back(static_cast<std::uint32_t>(found - audited.begin()));
    chosen_[arm].ranks.push_back(rank);
  }
}

std::size_t MixedRanking::people_in(double percent) const {
  return static_cast<std::size_t>(std::round(percent / 100 * static_cast<double>(priority_.arms.size())));
}

std::vector<double> MixedRanking::shares_at(double percent) const {
  const std::size_t people = std::max<std::size_t>(people_in(percent), 1);
  std::vector<double> shares(chosen_.size());
  for (const std::uint32_t person : std::span(priority_.order.places).first(people)) ++shares[priority_.arms[person]];
  for (double& share : shares) share *= percent / 100 / static_cast<double>(people);
  return shares;
}

Lead MixedRanking::lead_at(double percent) const {
  const double rows_each = 2.0 * static_cast<double>(priority_.arms.size()) / static_cast<double>(chosen_.size() + 1);
  const double measured = std::max(percent, least_measurable_percent(rows_each));
  const std::vector<double> shares = shares_at(measured);
  Lead lead;
  for (std::size_t index = 0; index < chosen_.size(); ++index) {
    const ArmOutcome& arm = outcome_.arms[index];
    const auto& [places, ranks, overall] = chosen_[index];
    const auto count = static_cast<std::size_t>(std::ranges::lower_bound(ranks, people_in(measured)) - ranks.begin());
    const Estimate effect = effect_among(arm.audit, std::span(places).first(count)).effect;
    if (is_blank(effect.low)) continue;  // too few to measure, so they count at the average effect
    // No one is in two groups, so their errors are independent.
    const double excess = std::pow(margin_of(effect), 2) - std::pow(margin_of(overall), 2);
    lead.value += shares[index] * (effect.value - overall.value);
    lead.variance += std::fmax(excess, 0.0) * std::pow(shares[index] * arm.assessment->best().inflation / z_95, 2);
  }
  return in_proportion(lead, percent / measured);
}

}  // namespace assay::uplift
