#include "core/forecast/judging/accuracy.h"

#include <algorithm>

#include "core/numeric/bootstrap.h"

namespace assay::forecast {
namespace {

struct Misses {
  double count = 0;
  double size = 0;
  double own = 0;
  double naive = 0;

  void add(const Misses& other, double weight = 1) {
    count += weight * other.count;
    size += weight * other.size;
    own += weight * other.own;
    naive += weight * other.naive;
  }
};

/// Stretches of time are resampled, for series share their luck in one. `by_stretch` has no empty ones.
void add_intervals(std::span<const Misses> by_stretch, int seed, Accuracy& accuracy) {
  constexpr std::size_t resamples = 100;
  Misses all;
  for (const Misses& stretch : by_stretch) all.add(stretch);
  std::vector<Misses> resampled(resamples);
  for (std::size_t index = 0; index < resampled.size(); ++index) {
    numeric::Resample resample(seed, index);
    for (const Misses& stretch : by_stretch) resampled[index].add(stretch, resample.draw());
  }
  const auto estimate = [&](auto measure) -> Estimate {
    const auto finite = [&](const Misses& misses) { return std::isfinite(measure(misses)) ? measure(misses) : blank; };
    const double value = finite(all);
    if (by_stretch.size() < 3) return {value};
    std::vector<double> replicates;
    std::ranges::transform(resampled, std::back_inserter(replicates), finite);
    const Estimate interval = numeric::bootstrap_interval(value, std::move(replicates));
    const double widening = t_95(static_cast<double>(by_stretch.size() - 1)) / z_95;
    return {value, std::lerp(value, interval.low, widening), std::lerp(value, interval.high, widening)};
  };
  accuracy.miss = estimate([](const Misses& misses) { return misses.own / misses.count; });
  accuracy.relative_miss = estimate([](const Misses& misses) { return misses.own / misses.size; });
  accuracy.gain = estimate([](const Misses& misses) { return 1 - misses.own / misses.naive; });
  for (double* low : {&accuracy.miss.low, &accuracy.relative_miss.low}) *low = std::max(*low, 0.0);
  accuracy.gain.high = std::min(accuracy.gain.high, 1.0);
}

}  // namespace

std::optional<Accuracy> judge(std::span<const History> series, const Backtests& backtests, int seed) {
  if (backtests.past.empty()) return std::nullopt;
  const std::size_t furthest = backtests.past.back().origin.back;
  const std::size_t steps = backtests.future.origin.projections[0].steps.size();
  const std::size_t stretch = std::clamp<std::size_t>(furthest / 6, 1, steps);
  std::vector<Misses> by_stretch(furthest / stretch + 1);
  std::vector<Misses> by_step(std::min(steps, furthest));
  Misses scaled;
  // Late origins reach only a little way, so each distance is weighted to count alike.
  std::vector<double> reaching(by_step.size());
  for (const Forecasts& forecasts : backtests.past) {
    for (std::size_t step = 0; step < std::min(steps, forecasts.origin.back); ++step) ++reaching[step];
  }
  for (const Forecasts& forecasts : backtests.past) {
    for (std::size_t i = 0; i < series.size(); ++i) {
      const Projection& projection = forecasts.origin.projections[i];
      const std::span<const double> actuals = actuals_of(series[i], forecasts.origin, i);
      for (std::size_t step = 0; step < actuals.size(); ++step) {
        const double actual = actuals[step];
        if (is_blank(actual)) continue;
        const double miss = std::abs(actual - forecasts.median(i, step));
        const bool is_rounding = miss < 1e-11 * std::abs(actual);
        const Misses one{1, std::abs(actual), is_rounding ? 0 : miss, std::abs(actual - projection.steps[step].naive)};
        by_stretch[(forecasts.origin.back - 1 - step) / stretch].add(one, 1 / reaching[step]);
        by_step[step].add(one);
        if (projection.usual_change > 0)
          scaled.add({.count = 1, .own = one.own / projection.usual_change}, 1 / reaching[step]);
      }
    }
  }
  std::erase_if(by_stretch, [](const Misses& misses) { return misses.count == 0; });
  if (by_stretch.empty()) return std::nullopt;
  Accuracy accuracy{.origins = static_cast<std::uint32_t>(backtests.past.size()),
                    .reach = static_cast<std::uint32_t>(by_step.size()),
                    .mase = scaled.own / scaled.count};
  add_intervals(by_stretch, seed, accuracy);
  for (const Misses& misses : by_step) {
    accuracy.misses_ahead.push_back(misses.own / misses.count);
    accuracy.naive_misses_ahead.push_back(misses.naive / misses.count);
  }
  return accuracy;
}

}  // namespace assay::forecast
