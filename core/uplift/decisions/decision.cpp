#include "core/uplift/decisions/decision.h"

#include <algorithm>

namespace assay::uplift {
namespace {

double height_at(std::span<const double> heights, double percent) {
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
    // At the price of the average effect, the peak is where the curve is furthest ahead of random choice.
    price_ = std::max(curve_.heights.back(), 0.0);
  }

  assumes_random_ = !assessment.targeting_helps && !(assessment.best().qini.high < 0);
  if (assumes_random_) {
    for (std::size_t i = 0; i < curve_points; ++i) curve_.heights[i] = random_height(static_cast<double>(i));
  }
  best_percent_ = better_end();
  if (!assessment.targeting_helps) return;

  const double peak = peak_of(curve_.heights);
  const double lead = height_at(curve_.heights, peak) - random_height(peak);
  const double luck = std::max(0.0, std::min(lead, luck_of_the_peak(assessment.resampled_errors)));
  const bool an_end_is_better =
      peak != best_percent_ && net_at(curve_.heights, peak) - luck < net_at(curve_.heights, best_percent_);
  if (economics.cost && an_end_is_better) return;
  best_percent_ = peak;
  luck_ = luck;
}

double Decision::luck_of_the_peak(std::span<const float> resampled_errors) const {
  const std::vector<Heights> errors = errors_in_lead(resampled_errors);
  double luck = 0;
  for (const Heights& error : errors) {
    Heights resampled;
    std::ranges::transform(curve_.heights, error, resampled.begin(), std::plus());
    luck += height_at(error, peak_of(resampled)) / static_cast<double>(errors.size());
  }
  return optimism_margin * luck;
}

double Decision::net_at(std::span<const double> heights, double percent) const {
  return height_at(heights, percent) - price_ * percent / 100;
}

Plan Decision::best() const {
  return plan(best_percent_, normal_interval(height_at(curve_.heights, best_percent_) - luck_,
                                             height_at(curve_.standard_errors, best_percent_)));
}

/// No one, or as many as can be afforded.
double Decision::better_end() const {
  return net_at(curve_.heights, affordable_percent_) > 0 ? affordable_percent_ : 0;
}

double Decision::peak_of(std::span<const double> heights) const {
  double best = 0;
  double record = 0;
  const auto consider = [&](double percent) {
    const double net = net_at(heights, percent);
    if (!(net > record)) return;
    record = net;
    best = percent;
  };
  for (int percent = 1; percent < affordable_percent_; ++percent) consider(percent);
  consider(affordable_percent_);
  return best;
}

Plan Decision::targeted(double percent) const {
  return plan(percent, normal_interval(height_at(curve_.heights, percent), height_at(curve_.standard_errors, percent)));
}

Plan Decision::at_random(double percent) const {
  return plan(percent, normal_interval(random_height(percent), percent / 100 * curve_.standard_errors.back()));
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
