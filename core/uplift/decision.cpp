#include "core/uplift/decision.h"

#include <algorithm>

namespace assay::uplift {
namespace {

template <class Heights>
double height_at(const Heights& heights, double percent) {
  const std::size_t below = std::min(static_cast<std::size_t>(percent), curve_points - 2);
  return std::lerp(heights[below], heights[below + 1], percent - static_cast<double>(below));
}

/// Each resample's error in how far the curve is ahead of random choice.
std::vector<Heights> errors_in_lead(std::span<const float> errors) {
  std::vector<Heights> leads(errors.size() / curve_points);
  for (std::size_t resample = 0; resample < leads.size(); ++resample) {
    const auto error = errors.subspan(resample * curve_points, curve_points);
    for (std::size_t i = 0; i < curve_points; ++i)
      leads[resample][i] = error[i] - error.back() * static_cast<double>(i) / 100;
  }
  return leads;
}

Heights spread_of(std::span<const Heights> errors) {
  Heights spread = {};
  for (const Heights& error : errors) {
    for (std::size_t i = 0; i < curve_points; ++i)
      spread[i] += error[i] * error[i] / static_cast<double>(errors.size());
  }
  for (double& value : spread) value = std::sqrt(value);
  return spread;
}

}  // namespace

Decision::Decision(const Assessment& assessment, const Economics& economics)
    : economics_(economics), curve_(assessment.best().uplift_curve) {
  const double cost = economics.cost.value_or(0);
  if (economics.budget && cost * economics.people > *economics.budget) {
    affordable_percent_ = 100 * *economics.budget / (cost * economics.people);
  }
  if (economics.cost) {
    price_ = cost / std::max(economics.value, std::numeric_limits<double>::min());
  } else if (assessment.targeting_helps) {
    price_ = std::max(curve_.heights.back(), 0.0);
  }

  assumes_random_ = !assessment.targeting_helps && !(assessment.best().qini.high < 0);
  const Heights luck = luck_of_the_peak(assessment.resampled_errors);
  for (std::size_t i = 0; i + 1 < curve_points; ++i) {
    const double lead = curve_.heights[i] - curve_.heights.back() * static_cast<double>(i) / 100;
    curve_.heights[i] -= assumes_random_ ? lead : std::clamp(lead, 0.0, luck[i]);
  }
  best_percent_ = peak_of(curve_.heights, !assessment.targeting_helps);
}

/// The same number of standard errors at every cut-off, so that the figures do not jump as it is dragged.
Heights Decision::luck_of_the_peak(std::span<const float> resampled_errors) const {
  const std::vector<Heights> errors = errors_in_lead(resampled_errors);
  Heights spread = spread_of(errors);
  double luck = 0;
  double scale = 0;
  for (const Heights& error : errors) {
    Heights resampled;
    std::ranges::transform(curve_.heights, error, resampled.begin(), std::plus());
    const double peak = peak_of(resampled, false);
    luck += height_at(error, peak);
    scale += height_at(spread, peak);
  }
  if (!(luck > 0 && scale > 0)) return {};
  for (double& height : spread) height *= optimism_margin * luck / scale;
  return spread;
}

double Decision::peak_of(std::span<const double> heights, bool ends_only) const {
  double best = 0;
  double record = 0;
  const auto consider = [&](double percent) {
    const double net = height_at(heights, percent) - price_ * percent / 100;
    if (!(net > record)) return;
    record = net;
    best = percent;
  };
  for (int percent = 1; !ends_only && percent < affordable_percent_; ++percent) consider(percent);
  consider(affordable_percent_);
  return best;
}

Plan Decision::targeted(double percent) const {
  return plan(percent, normal_interval(height_at(curve_.heights, percent), height_at(curve_.standard_errors, percent)));
}

Plan Decision::at_random(double percent) const {
  const double share = percent / 100;
  return plan(percent, normal_interval(share * curve_.heights.back(), share * curve_.standard_errors.back()));
}

Plan Decision::plan(double percent, const Estimate& gain) const {
  const double everyone = economics_.people;
  const double people = everyone * percent / 100;
  const double spend = people * economics_.cost.value_or(0);
  if (people == 0) return {.percent = percent, .extra = {0}, .profit = {0}};
  const auto profit = [&](double per_person) { return everyone * per_person * economics_.value - spend; };
  return {.percent = percent,
          .people = people,
          .spend = spend,
          .extra = {everyone * gain.value, everyone * gain.low, everyone * gain.high},
          .profit = {profit(gain.value), profit(gain.low), profit(gain.high)}};
}

}  // namespace assay::uplift
