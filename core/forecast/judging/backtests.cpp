#include "core/forecast/judging/backtests.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace assay::forecast {
namespace {

/// The backtests of one block share a booster, and take their blend from the other blocks.
constexpr std::size_t most_blocks = 3;

double blended(const Projection& projection, std::size_t index, const Blend& blend) {
  const Step& step = projection.steps[index];
  if (projection.regime == Regime::MostlyZero) return step.smoothed;
  const double median = blend.smoothed * step.smoothed + blend.boosted * step.boosted + blend.naive * step.naive;
  return projection.never_negative ? std::max(median, 0.0) : median;
}

/// Few series need many origins to show how they miss. Ascending, and closer together near the end, where the history
/// is most like today's.
std::vector<std::size_t> backtest_origins(std::span<const History> series, const Context& context) {
  std::vector<std::size_t> lengths;
  for (const History& history : series) lengths.push_back(history.values.size());
  std::ranges::sort(lengths);
  const std::size_t length = lengths[3 * lengths.size() / 4];
  const std::size_t wanted = std::clamp<std::size_t>(600 / series.size(), series.size() > 5'000 ? 4 : 8, 48);
  std::size_t furthest = std::min(length / 2, std::max(wanted * context.steps * 3 / 8, wanted));
  // From before a season could be learned, a backtest would test another forecast than today's.
  for (const Cycle& cycle : context.cycles) {
    const auto needed = static_cast<std::size_t>(1.6 * cycle.periods);
    if (length >= needed + 2 * context.steps + 4) furthest = std::min(furthest, length - needed);
  }
  const std::size_t count = std::min(wanted, furthest);
  std::vector<std::size_t> backs;
  for (std::size_t i = 1; i <= count; ++i) {
    const double share = std::pow(static_cast<double>(i) / static_cast<double>(count), 1.5);
    backs.push_back(i + static_cast<std::size_t>(share * static_cast<double>(furthest - count)));
  }
  return backs;
}

std::vector<Blend> candidate_blends(bool has_booster) {
  constexpr int parts = 10;
  std::vector<Blend> blends;
  for (int boosted = 0; boosted <= (has_booster ? parts : 0); ++boosted) {
    for (int naive = 0; boosted + naive <= parts; ++naive) {
      blends.push_back({static_cast<double>(parts - boosted - naive) / parts, static_cast<double>(boosted) / parts,
                        static_cast<double>(naive) / parts});
    }
  }
  return blends;
}

/// Each blend's absolute misses, in units of each series' usual change, and how many series they come from.
struct BlendLosses {
  std::vector<double> losses;
  double paths = 0;

  void add(const BlendLosses& other) {
    for (std::size_t i = 0; i < losses.size(); ++i) losses[i] += other.losses[i];
    paths += other.paths;
  }
};

BlendLosses losses_at(const Origin& origin, std::span<const History> series, std::span<const Blend> blends) {
  constexpr std::size_t most_series = 2'000;
  BlendLosses found{std::vector<double>(blends.size())};
  for (std::size_t i = 0; i < series.size(); i += 1 + series.size() / most_series) {
    const Projection& projection = origin.projections[i];
    const std::span<const double> actuals = actuals_of(series[i], origin, i);
    if (actuals.empty() || projection.regime != Regime::Established || projection.usual_change == 0) continue;
    found.paths += static_cast<double>(actuals.size()) / static_cast<double>(projection.steps.size());
    for (std::size_t step = 0; step < actuals.size(); ++step) {
      for (std::size_t b = 0; !is_blank(actuals[step]) && b < blends.size(); ++b) {
        found.losses[b] += std::abs(actuals[step] - blended(projection, step, blends[b])) / projection.usual_change;
      }
    }
  }
  return found;
}

/// The best of them, drawn towards a safe one as far as the backtests are few (Bates and Granger 1969).
Blend best_blend(const BlendLosses& found, std::span<const Blend> blends, double independence, bool has_booster) {
  constexpr double safe_paths = 6;
  const Blend safe = has_booster ? Blend{0.7, 0.3, 0} : Blend{};
  const Blend best = blends[static_cast<std::size_t>(std::ranges::min_element(found.losses) - found.losses.begin())];
  const double trust = found.paths * independence / (found.paths * independence + safe_paths);
  return {std::lerp(safe.smoothed, best.smoothed, trust), std::lerp(safe.boosted, best.boosted, trust),
          std::lerp(safe.naive, best.naive, trust)};
}

Origin project_all(std::span<const History> series, std::size_t back, const Context& context,
                   const Progress& progress) {
  const Common common = common_of(series, back, context.cycles);
  Origin origin{back, std::vector<Projection>(series.size())};
  parallel_for(series.size(), [&](std::size_t i) {
    progress.check();
    if (series[i].values.size() > back) origin.projections[i] = project(past_of(series[i], back), context, common);
  });
  return origin;
}

}  // namespace

double Forecasts::median(std::size_t series, std::size_t step) const {
  return blended(origin.projections[series], step, blend);
}

double Forecasts::mean(std::size_t series, std::size_t step) const {
  const Projection& projection = origin.projections[series];
  const double expected = median(series, step) + projection.steps[step].skew;
  return projection.never_negative ? std::max(expected, 0.0) : expected;
}

std::span<const double> actuals_of(const History& history, const Origin& origin, std::size_t series) {
  const std::size_t steps = origin.projections[series].steps.size();
  return steps == 0 ? std::span<const double>()
                    : std::span(history.values).last(origin.back).first(std::min(steps, origin.back));
}

Backtests run_backtests(std::span<const History> series, const Context& context, int seed, const Progress& progress) {
  const std::vector<std::size_t> backs = backtest_origins(series, context);
  const std::size_t blocks = std::min(most_blocks, backs.size());
  const auto block_start = [&](std::size_t block) {
    return block == 0 ? 0 : 1 + (block - 1) * backs.size() / std::max<std::size_t>(blocks, 1);
  };
  std::vector<Origin> origins(backs.size() + 1);
  for (std::size_t i = 0; i < origins.size(); ++i) {
    progress.report(0.6 * static_cast<double>(i) / static_cast<double>(origins.size()), "Smoothing and backtesting");
    origins[i] = project_all(series, i == 0 ? 0 : backs[i - 1], context, progress.silent());
  }

  // Block 0 is the future.
  progress.report(0.6, "Boosting");
  std::vector<std::uint8_t> boosted(blocks + 1);
  parallel_for(blocks + 1, [&](std::size_t block) {
    const auto own = std::span(origins).subspan(block_start(block), block_start(block + 1) - block_start(block));
    boosted[block] = boost_origins(series, context, own, seed, progress.silent());
  });

  // A booster that no backtest has tried is not trusted.
  Backtests backtests{
      .spacing = backs.empty() ? 1 : static_cast<double>(backs.back()) / static_cast<double>(backs.size()),
      .has_booster = blocks > 0 && boosted[0] && boosted[1]};
  const std::vector<Blend> blends = candidate_blends(backtests.has_booster);
  std::vector<BlendLosses> by_origin(origins.size());
  parallel_for(origins.size(), [&](std::size_t i) { by_origin[i] = losses_at(origins[i], series, blends); });
  for (std::size_t block = 0; block <= blocks; ++block) {
    BlendLosses others{std::vector<double>(blends.size())};
    for (std::size_t i = 0; i < origins.size(); ++i) {
      if (i < block_start(block) || i >= block_start(block + 1)) others.add(by_origin[i]);
    }
    const Blend blend =
        best_blend(others, blends, backtests.independence(static_cast<double>(context.steps)), backtests.has_booster);
    for (std::size_t i = block_start(block); i < block_start(block + 1); ++i) {
      (block == 0 ? backtests.future : backtests.past.emplace_back()) = Forecasts{std::move(origins[i]), blend};
    }
  }
  return backtests;
}

}  // namespace assay::forecast
