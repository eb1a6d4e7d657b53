#include "core/forecast/judging/bands.h"

#include <algorithm>
#include <bit>
#include <boost/math/distributions/students_t.hpp>
#include <utility>

namespace assay::forecast {
namespace {

/// Errors in deviations, for distances ahead that lie within a factor of two.
struct Bucket {
  std::vector<double> errors;
  double paths = 0;  ///< how many independent ones they are worth
  std::size_t last_back = 0;
  double share = 1;  ///< of that origin's errors, which it keeps
  double owed = 0;
};

/// Takes the latest origin first. Once it has plenty, each earlier one counts half, for the latest are most like today.
class ErrorPool {
 public:
  ErrorPool(const Backtests& backtests, std::size_t steps)
      : backtests_(backtests), steps_(steps), buckets_(bucket_of(steps - 1) + 1) {}

  void add(const Origin& origin, std::size_t step, double error, double deviation) {
    constexpr double plenty_of_paths = 80;
    if (is_blank(error) || !(deviation > 0)) return;
    const std::size_t index = bucket_of(step);
    Bucket& bucket = buckets_[index];
    if (std::exchange(bucket.last_back, origin.back) != origin.back && bucket.paths >= plenty_of_paths)
      bucket.share /= 2;
    if ((bucket.owed += bucket.share) < 1) return;
    --bucket.owed;
    bucket.errors.push_back(error / deviation);
    bucket.paths += backtests_.independence(middle_of(index)) / (last_of(index) - first_of(index) + 1);
  }

  /// Between the middles of the buckets. One that no backtest reached takes after the one before it.
  template <class Ends>
  BandShape shape(Ends ends_of) const {
    std::vector<BandEnds> ends;
    for (const Bucket& bucket : buckets_)
      ends.push_back(bucket.errors.empty() && !ends.empty() ? ends.back() : ends_of(bucket));
    BandShape shape(steps_);
    for (std::size_t step = 0, lower = 0; step < steps_; ++step) {
      const auto ahead = static_cast<double>(step + 1);
      while (lower + 1 < ends.size() && middle_of(lower + 1) <= ahead) ++lower;
      const std::size_t upper = std::min(lower + 1, ends.size() - 1);
      const double share = upper > lower ? (ahead - middle_of(lower)) / (middle_of(upper) - middle_of(lower)) : 0;
      for (std::size_t end = 0; end < band_levels.size(); ++end)
        shape[step][end] = std::lerp(ends[lower][end], ends[upper][end], share);
    }
    return shape;
  }

 private:
  static std::size_t bucket_of(std::size_t step) { return static_cast<std::size_t>(std::bit_width(step + 1)) - 1; }
  static double first_of(std::size_t index) { return std::exp2(static_cast<double>(index)); }
  double last_of(std::size_t index) const { return std::min(2 * first_of(index) - 1, static_cast<double>(steps_)); }
  double middle_of(std::size_t index) const { return (first_of(index) + last_of(index)) / 2; }

  const Backtests& backtests_;
  std::size_t steps_;
  std::vector<Bucket> buckets_;
};

BandEnds student_ends(double freedom, double scale = 1) {
  BandEnds ends;
  for (std::size_t end = 0; end < ends.size(); ++end)
    ends[end] = scale * quantile(boost::math::students_t{freedom}, band_levels[end]);
  return ends;
}

/// The backtests may have run high or low together, and next time it may be either. So each error also counts with the
/// opposite bias, which keeps their skew.
BandEnds observed_ends(const Bucket& bucket, Regime regime, bool is_round_mean) {
  constexpr double prior_paths = 10;
  BandEnds ends = student_ends(regime == Regime::Young ? 3 : 8);
  if (bucket.errors.empty()) return ends;
  std::vector<double> errors = bucket.errors;
  std::ranges::sort(errors);
  const std::size_t outer = errors.size() / 100;
  const double bias = is_round_mean ? mean(std::span(errors).subspan(outer, errors.size() - 2 * outer))
                                    : quantile_of_sorted(errors, 0.5);
  const std::size_t count = errors.size();
  for (std::size_t i = 0; i < count; ++i) errors.push_back(errors[i] - 2 * bias);
  std::ranges::inplace_merge(errors, errors.begin() + static_cast<std::ptrdiff_t>(count));
  const double trust = bucket.paths / (bucket.paths + prior_paths);
  for (std::size_t end = 0; end < ends.size(); ++end)
    ends[end] = std::lerp(ends[end], quantile_of_sorted(errors, band_levels[end]), trust);
  return ends;
}

/// The mean square, in which one freak period among many counts as merely a bad one.
double usual_square(std::vector<double> errors) {
  for (double& error : errors) error *= error;
  std::ranges::sort(errors);
  const double limit = 5 * quantile_of_sorted(errors, 0.8);
  for (double& square : errors) square = std::min(square, limit);
  return mean(errors);
}

/// What the members have in common shows only once in each path, so Student's t allows for the few there are. The part
/// that they do not share is well known (Satterthwaite 1946).
BandEnds joint_ends(const Bucket& bucket, double members) {
  const double prior_paths = 0.5 + 6 / members;
  if (bucket.errors.empty()) return student_ends(3, std::sqrt(1 + 0.3 * (members - 1)));
  const double paths = bucket.paths + prior_paths;
  const double variance = std::max(0.8, (bucket.paths * usual_square(bucket.errors) + prior_paths) / paths);
  const double shared = std::max(0.6, 1 - 1 / variance);
  return student_ends(std::max(2.0, paths / (shared * shared)), std::sqrt(variance));
}

}  // namespace

std::array<BandShapes, regime_count> series_shapes(std::span<const History> series, const Backtests& backtests,
                                                   std::size_t steps) {
  std::array<BandShapes, regime_count> shapes;
  for (const Regime regime : {Regime::Established, Regime::Young, Regime::MostlyZero}) {
    ErrorPool periods(backtests, steps);
    ErrorPool totals(backtests, steps);
    for (const Forecasts& forecasts : backtests.past) {
      for (std::size_t i = 0; i < series.size(); ++i) {
        const Projection& projection = forecasts.origin.projections[i];
        if (projection.regime != regime || projection.usual_change == 0) continue;
        const std::span<const double> actuals = actuals_of(series[i], forecasts.origin, i);
        double total = 0;
        for (std::size_t step = 0; step < actuals.size(); ++step) {
          if (is_blank(actuals[step])) continue;
          total += actuals[step] - forecasts.mean(i, step);
          periods.add(forecasts.origin, step, actuals[step] - forecasts.median(i, step),
                      projection.steps[step].deviation);
          totals.add(forecasts.origin, step, total, projection.steps[step].total_deviation);
        }
      }
    }
    shapes[static_cast<std::size_t>(regime)] = {
        periods.shape([&](const Bucket& bucket) { return observed_ends(bucket, regime, false); }),
        totals.shape([&](const Bucket& bucket) { return observed_ends(bucket, regime, true); })};
  }
  return shapes;
}

Sum sum_of(const Forecasts& forecasts, std::span<const Row> members, std::size_t steps) {
  Sum sum{std::vector<double>(steps), std::vector<double>(steps), std::vector<double>(steps)};
  for (const Row member : members) {
    const std::vector<Step>& own = forecasts.origin.projections[member].steps;
    for (std::size_t step = 0; step < own.size(); ++step) {
      sum.means[step] += forecasts.mean(member, step);
      sum.deviations[step] += own[step].deviation * own[step].deviation;
      sum.total_deviations[step] += own[step].total_deviation * own[step].total_deviation;
    }
  }
  for (double& deviation : sum.deviations) deviation = std::sqrt(deviation);
  for (double& deviation : sum.total_deviations) deviation = std::sqrt(deviation);
  return sum;
}

BandShapes sum_shapes(std::span<const History> series, const Backtests& backtests, std::span<const Row> members,
                      std::size_t steps) {
  ErrorPool periods(backtests, steps);
  ErrorPool totals(backtests, steps);
  for (const Forecasts& forecasts : backtests.past) {
    std::vector<double> errors(std::min(steps, forecasts.origin.back));
    for (const Row member : members) {
      const std::span<const double> actuals = actuals_of(series[member], forecasts.origin, member);
      for (std::size_t step = 0; step < actuals.size(); ++step) {
        if (!is_blank(actuals[step])) errors[step] += actuals[step] - forecasts.mean(member, step);
      }
    }
    const Sum sum = sum_of(forecasts, members, steps);
    double total = 0;
    for (std::size_t step = 0; step < errors.size(); ++step) {
      total += errors[step];
      periods.add(forecasts.origin, step, errors[step], sum.deviations[step]);
      totals.add(forecasts.origin, step, total, sum.total_deviations[step]);
    }
  }
  const auto ends_of = [&](const Bucket& bucket) { return joint_ends(bucket, static_cast<double>(members.size())); };
  return {periods.shape(ends_of), totals.shape(ends_of)};
}

}  // namespace assay::forecast
