#include "core/forecast/models/seasons.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace assay::forecast {
namespace {

template <class Laps>
Cycle make_cycle(Cycle cycle, std::size_t count, Laps laps_at) {
  for (std::size_t period = 0; period < count; ++period) {
    const double laps = laps_at(period);
    const double whole = std::floor(laps);
    cycle.slot_of.push_back(static_cast<std::uint16_t>((laps - whole) * static_cast<double>(cycle.slots)));
    cycle.lap_sign.push_back(std::fmod(whole, 2) == 0 ? 1 : -1);
  }
  for (std::size_t j = 0; j < 2 * cycle.slots; ++j) {
    cycle.half_turns.push_back(
        std::polar(1.0, std::numbers::pi * static_cast<double>(j) / static_cast<double>(cycle.slots)));
  }
  return cycle;
}

/// The Fourier coefficient at half of `doubled` turns in a lap.
std::complex<double> coefficient(const Cycle& cycle, std::span<const double> by_slot, std::size_t doubled) {
  std::complex<double> sum;
  for (std::size_t slot = 0, j = 0; slot < cycle.slots; ++slot, j += doubled) {
    if (j >= 2 * cycle.slots) j -= 2 * cycle.slots;
    sum += by_slot[slot] * cycle.half_turns[j];
  }
  return sum / static_cast<double>(cycle.slots);
}

/// Each slot's mean, and beside it noise of the same size: the contrast of alternate laps.
struct Folded {
  std::vector<double> means;
  std::vector<double> noise;
  std::vector<double> counts;
};

Folded fold(const Cycle& cycle, std::span<const double> residuals, std::size_t first) {
  Folded folded{std::vector<double>(cycle.slots), std::vector<double>(cycle.slots), std::vector<double>(cycle.slots)};
  std::vector<double> signs(cycle.slots);
  for (std::size_t at = 0; at < residuals.size(); ++at) {
    if (is_blank(residuals[at])) continue;
    const std::size_t slot = cycle.slot_of[first + at];
    folded.means[slot] += residuals[at];
    folded.noise[slot] += cycle.lap_sign[first + at] * residuals[at];
    signs[slot] += cycle.lap_sign[first + at];
    ++folded.counts[slot];
  }
  double seen = 0;
  double repeated = 0;
  for (std::size_t slot = 0; slot < cycle.slots; ++slot) {
    const double count = folded.counts[slot];
    if (count == 0) continue;
    folded.means[slot] /= count;
    const double freedom = count * count - signs[slot] * signs[slot];
    folded.noise[slot] = freedom > 0 ? (folded.noise[slot] - signs[slot] * folded.means[slot]) / std::sqrt(freedom) : 0;
    ++seen;
    repeated += freedom > 0;
  }
  if (repeated == 0) return {};
  for (double& noise : folded.noise) noise *= std::sqrt(seen / repeated);
  return folded;
}

double dot_of(std::span<const double> one, std::span<const double> other) {
  return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

/// For each harmonic from the first, the mean power at the nearest frequencies between harmonics.
std::vector<double> noise_powers(const Cycle& cycle, std::span<const double> noise) {
  constexpr std::size_t either_side = 2;
  std::vector<double> between;
  for (std::size_t k = 0; k <= cycle.harmonics; ++k) between.push_back(std::norm(coefficient(cycle, noise, 2 * k + 1)));
  std::vector<double> powers;
  for (std::size_t k = 1; k <= cycle.harmonics; ++k) {
    const std::size_t from = k - std::min(k, either_side);
    powers.push_back(mean(std::span(between).subspan(from, std::min(k + either_side, between.size()) - from)) + 1e-300);
  }
  return powers;
}

}  // namespace

std::vector<Cycle> cycles_of(const Calendar& calendar) {
  const std::size_t count = calendar.times.size();
  const bool is_weekly = calendar.has_year && calendar.grain == Grain::Week;
  std::vector<Cycle> cycles;
  for (const std::uint32_t length : calendar.cycles) {
    if (is_weekly) continue;
    cycles.push_back(make_cycle({.periods = static_cast<double>(length), .slots = length, .harmonics = length / 2},
                                count,
                                [&](std::size_t period) { return (static_cast<double>(period) + 0.5) / length; }));
  }
  if (!calendar.has_year) return cycles;
  const double years = (calendar.times.back() - calendar.times.front()) / year_seconds;
  const std::size_t slots = is_weekly ? calendar.season() : 365;
  const Cycle year{.is_by_date = true,
                   .periods = static_cast<double>(count - 1) / years,
                   .slots = slots,
                   .harmonics = std::min<std::size_t>(slots / 2, 26)};
  cycles.push_back(make_cycle(
      year, count, [&](std::size_t period) { return (calendar.times[period] + day_seconds / 2) / year_seconds; }));
  return cycles;
}

Profile fit_profile(const Cycle& cycle, std::span<const double> residuals, std::size_t first,
                    std::span<const double> prior) {
  Profile profile{.effects = {prior.begin(), prior.end()}};
  profile.effects.resize(cycle.slots);
  Folded folded = cycle.fits_in(residuals.size()) ? fold(cycle, residuals, first) : Folded();
  if (folded.means.empty()) return profile;

  // A series may follow the common pattern more or less strongly, by about a half either way.
  const double pull = 4 * dot_of(folded.noise, folded.noise) / static_cast<double>(cycle.slots) + 1e-300;
  const double strength =
      std::max(0.0, (dot_of(folded.means, profile.effects) + pull) / (dot_of(profile.effects, profile.effects) + pull));
  for (std::size_t slot = 0; slot < cycle.slots; ++slot) {
    profile.effects[slot] *= strength;
    if (folded.counts[slot] > 0) folded.means[slot] -= profile.effects[slot];
  }

  const std::vector<double> noise = noise_powers(cycle, folded.noise);
  std::vector<std::complex<double>> coefficients;
  std::vector<double> ratios;
  for (std::size_t k = 1; k <= cycle.harmonics; ++k) {
    coefficients.push_back(coefficient(cycle, folded.means, 2 * k));
    ratios.push_back(std::norm(coefficients.back()) / noise[k - 1]);
  }
  // A sharp peak spreads its power over all the harmonics, so their median speaks for each.
  std::vector<double> sorted = ratios;
  std::ranges::sort(sorted);
  const double typical = quantile_of_sorted(sorted, 0.5);
  profile.is_clear = typical > 5 || sorted.back() > 20 || dot_of(profile.effects, profile.effects) > 10 * pull;
  for (std::size_t k = 1; k <= cycle.harmonics; ++k) {
    const double kept = std::max(0.0, 1 - 1 / std::max(typical, ratios[k - 1] / 1.3));
    const double sides = 2 * k == cycle.slots ? 1 : 2;
    profile.parameters += sides * kept;
    for (std::size_t slot = 0, j = 0; kept > 0 && slot < cycle.slots; ++slot, j += 2 * k) {
      if (j >= 2 * cycle.slots) j -= 2 * cycle.slots;
      const std::complex<double> turn = cycle.half_turns[j];
      profile.effects[slot] +=
          sides * kept * (coefficients[k - 1].real() * turn.real() + coefficients[k - 1].imag() * turn.imag());
    }
  }
  return profile;
}

std::size_t find_season(std::span<const double> values) {
  constexpr std::size_t longest = 400;
  std::vector<double> changes;
  for (std::size_t at = 1; at < values.size(); ++at) changes.push_back(values[at] - values[at - 1]);
  const double usual = mean(changes);
  for (double& change : changes) change -= usual;
  const std::size_t lags = std::min(longest, changes.size() / 2);
  std::vector<double> correlations = {0, 0};
  for (std::size_t lag = 2; lag <= lags; ++lag) {
    correlations.push_back(dot_of(std::span(changes).subspan(lag), changes) / (dot_of(changes, changes) + 1e-300));
  }
  const double highest = std::ranges::max(correlations);
  if (lags < 2 || highest < 1.2 * z_95_among(lags) / std::sqrt(static_cast<double>(changes.size()))) return 1;
  // The first peak that is nearly the highest, for multiples of a season repeat too. A smooth wave must first turn.
  for (std::size_t lag = 2; lag <= lags; ++lag) {
    const bool is_peak = lag == lags || correlations[lag] >= correlations[lag + 1];
    const bool has_turned =
        lag == 2 ? dot_of(std::span(changes).subspan(1), changes) < 0 : correlations[lag] > correlations[lag - 1];
    if (is_peak && has_turned && correlations[lag] >= 0.7 * highest) return lag;
  }
  return 1;
}

}  // namespace assay::forecast
