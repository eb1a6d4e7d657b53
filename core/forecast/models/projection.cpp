#include "core/forecast/models/projection.h"

#include <algorithm>

#include "core/forecast/models/smoothing.h"

namespace assay::forecast {
namespace {

/// In usual deviations from the neighbours. Smoothing sees no value further out than this.
constexpr double surprising = 4.5;

/// Shifted, and without the pattern.
std::vector<double> adjusted_values(const Past& past, const Decomposition& parts) {
  std::vector<double> adjusted;
  for (std::size_t at = 0; at < past.values.size(); ++at)
    adjusted.push_back((past.values[at] + parts.shift) * std::exp(-parts.pattern[at]));
  return adjusted;
}

/// Hampel's filter: each value against the median of those round it, which follows a lasting change of level.
struct Neighbours {
  std::vector<double> medians;
  double deviation = 0;  ///< of a value, as a share of that median; zero if it cannot be told
};

Neighbours neighbours_of(std::span<const double> adjusted) {
  constexpr std::size_t reach = 3;
  constexpr std::size_t fewest = 12;
  Neighbours found;
  std::vector<double> changes;
  std::vector<double> near;
  for (std::size_t at = 0; at < adjusted.size(); ++at) {
    near.clear();
    for (std::size_t i = at - std::min(at, reach); i < std::min(at + reach + 1, adjusted.size()); ++i) {
      if (!is_blank(adjusted[i])) near.push_back(adjusted[i]);
    }
    std::ranges::sort(near);
    found.medians.push_back(near.empty() ? blank : quantile_of_sorted(near, 0.5));
    const double change = at > 0 ? std::abs(adjusted[at] - adjusted[at - 1]) / found.medians[at] : blank;
    if (change >= 0 && std::isfinite(change)) changes.push_back(change);
  }
  if (changes.size() < fewest) return found;
  // Four in five changes between normal values are within 1.81 of their deviations.
  const auto high = changes.begin() + 4 * std::ssize(changes) / 5;
  std::ranges::nth_element(changes, high);
  found.deviation = *high / 1.81;
  return found;
}

/// The last two values may be the start of a new level, and stay.
void clip_freaks(std::vector<double>& adjusted) {
  const Neighbours neighbours = neighbours_of(adjusted);
  for (std::size_t at = 0; neighbours.deviation > 0 && at + 2 < adjusted.size(); ++at) {
    const double median = neighbours.medians[at];
    const double limit = surprising * neighbours.deviation * std::abs(median);
    if (!is_blank(adjusted[at])) adjusted[at] = std::clamp(adjusted[at], median - limit, median + limit);
  }
}

/// In periods: how soon a value of a mostly-zero series counts half.
double sparse_half_life(const Calendar& calendar) {
  return calendar.has_year ? 4 * std::min<double>(static_cast<double>(calendar.season()), 14) : 12;
}

/// The known values of the last few half-lives, ascending, with weights that add up to one.
std::vector<std::pair<double, double>> recent_values(std::span<const double> values, double half_life) {
  std::vector<std::pair<double, double>> recent;
  const double fading = std::exp2(-1 / half_life);
  double total = 0;
  double weight = 1;
  for (auto value = values.rbegin(); value != values.rend() && weight > 0.03; ++value) {
    if (is_blank(*value)) continue;
    recent.emplace_back(*value, weight);
    total += weight;
    weight *= fading;
  }
  for (auto& entry : recent) entry.second /= total;
  std::ranges::sort(recent);
  return recent;
}

double weighted_quantile(std::span<const std::pair<double, double>> sorted, double level) {
  for (const auto& [value, weight] : sorted) {
    level -= weight;
    if (level <= 0) return value;
  }
  return sorted.back().first;
}

bool is_mostly_zero(std::span<const std::pair<double, double>> recent, const Decomposition& parts) {
  // Zeros that come every night, or between promotions, are a pattern.
  const bool is_patterned =
      parts.explained >= 0.4 && (!parts.effects.empty() || contains(parts.profiles, true, &Profile::is_clear));
  return weighted_quantile(recent, 0.05) == 0 && weighted_quantile(recent, 0.3) == 0 && !is_patterned;
}

/// Demand that comes now and then has no bell curve. Its own recent values give its quantiles (after Willemain, Smart
/// and Schwarz 2004), and smoothing gives its mean.
void use_recent_values(std::span<const std::pair<double, double>> recent, Projection& projection) {
  for (std::size_t end = 0; end < band_levels.size(); ++end)
    projection.usual_ends[end] = weighted_quantile(recent, band_levels[end]);
  const double median = weighted_quantile(recent, 0.5);
  double recent_mean = 0;
  for (const auto& [value, weight] : recent) recent_mean += weight * value;
  for (Step& step : projection.steps) {
    step.skew = (std::max(step.smoothed + step.skew, 0.0) + recent_mean) / 2 - median;
    step.smoothed = median;
  }
}

void add_naive(std::span<const double> values, std::size_t season, Projection& projection) {
  const std::size_t lag = values.size() >= season ? season : 1;
  const std::vector<double> filled = without_gaps(values, lag);
  for (std::size_t step = 0; step < projection.steps.size(); ++step)
    projection.steps[step].naive = filled[filled.size() - lag + step % lag];
  const std::size_t change_lag = values.size() > lag + 2 ? lag : 1;
  for (std::size_t at = change_lag; at < filled.size(); ++at) {
    projection.usual_change +=
        std::abs(filled[at] - filled[at - change_lag]) / static_cast<double>(filled.size() - change_lag);
  }
}

}  // namespace

Projection project(const Past& past, const Context& context, const Common& common) {
  constexpr std::size_t most_smoothed = 1'500;
  const std::size_t length = past.values.size();
  const Calendar& calendar = context.calendar;
  const Decomposition parts = decompose(past, context.cycles, common, context.steps);
  const auto recent = recent_values(past.values, sparse_half_life(calendar));
  const std::size_t short_season = calendar.cycles.empty() ? 1 : calendar.cycles.front();
  Projection projection{.never_negative = std::ranges::none_of(past.values, [](double value) { return value < 0; })};
  if (3 * length < std::max<std::size_t>(4 * short_season, 24)) projection.regime = Regime::Young;
  if (is_mostly_zero(recent, parts)) projection.regime = Regime::MostlyZero;

  std::vector<double> adjusted = adjusted_values(past, parts);
  std::size_t from = length - std::min(length, most_smoothed);
  while (is_blank(adjusted[from])) --from;
  adjusted.erase(adjusted.begin(), adjusted.begin() + static_cast<std::ptrdiff_t>(from));
  if (projection.regime != Regime::MostlyZero) clip_freaks(adjusted);
  std::vector<double> scales;
  for (const double trend : std::span(parts.trend).subspan(from)) scales.push_back(std::exp(trend));
  const Smoothed smoothed = smooth(adjusted, scales, length >= 2 * short_season ? short_season : 1, context.steps);

  // The pattern was fitted to the same values, so their errors flatter it.
  const double fitted = std::min(parts.parameters / static_cast<double>(length), 0.6);
  const double inflation = std::sqrt((1 + fitted) / (1 - fitted));
  double factors = 0;
  for (std::size_t step = 0; step < context.steps; ++step) {
    const double factor = std::exp(parts.pattern[length + step]);
    factors += factor;
    projection.steps.push_back(
        {.smoothed = (smoothed.means[step] - smoothed.skew) * factor - parts.shift,
         .skew = smoothed.skew * factor,
         .deviation = inflation * smoothed.deviations[step] * factor,
         .total_deviation = inflation * smoothed.total_deviations[step] * factors / static_cast<double>(step + 1)});
  }
  if (projection.regime == Regime::MostlyZero) use_recent_values(recent, projection);
  for (Step& step : projection.steps) step.boosted = step.smoothed;
  add_naive(past.values, calendar.season(), projection);
  return projection;
}

std::vector<Surprise> find_surprises(const Past& past, const Decomposition& parts) {
  const std::vector<double> adjusted = adjusted_values(past, parts);
  const Neighbours neighbours = neighbours_of(adjusted);
  std::vector<Surprise> surprises;
  for (std::size_t at = 0; neighbours.deviation > 0 && at < adjusted.size(); ++at) {
    const double median = neighbours.medians[at];
    // Amounts stray further up than down, so a rise counts by its logarithm.
    const double ratio = adjusted[at] / median;
    const double size = (ratio > 1 ? std::log(ratio) : 1 - ratio) / neighbours.deviation;
    if (!(size > surprising && median > 0)) continue;
    surprises.push_back({.period = static_cast<std::uint32_t>(past.first + at),
                         .expected = median * std::exp(parts.pattern[at]) - parts.shift,
                         .size = size});
  }
  return surprises;
}

}  // namespace assay::forecast
