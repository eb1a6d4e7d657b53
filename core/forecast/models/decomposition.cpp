#include "core/forecast/models/decomposition.h"

#include <algorithm>
#include <array>

#include "core/base/parallel.h"
#include "core/learn/sampling.h"

namespace assay::forecast {
namespace {

/// At each place, the straight line through the values within `reach` of it.
std::vector<double> local_lines(std::span<const double> values, std::size_t reach) {
  std::array<double, 5> sums{};  // of 1, t, t², y and t·y
  const auto add = [&](std::size_t at, double sign) {
    if (is_blank(values[at])) return;
    const auto t = static_cast<double>(at);
    const std::array terms = {1.0, t, t * t, values[at], t * values[at]};
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += sign * terms[i];
  };
  std::vector<double> lines(values.size());
  for (std::size_t at = 0; at < std::min(reach, values.size()); ++at) add(at, 1);
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (at + reach < values.size()) add(at + reach, 1);
    if (at > reach) add(at - reach - 1, -1);
    const auto [count, t, tt, y, ty] = sums;
    if (count == 0) {
      lines[at] = lines[at - 1];
      continue;
    }
    // The ridge flattens a line through a handful of values.
    const double slope = (ty - t * y / count) / (tt - t * t / count + 5);
    const bool is_within = 2 * count > static_cast<double>(std::min(reach, values.size()));
    lines[at] = y / count + (is_within ? slope * (static_cast<double>(at) - t / count) : 0);
  }
  return lines;
}

/// Also sets the shift: none for positive amounts, their size for counts with zeros, and a large one for either sign.
std::vector<double> logarithms_of(std::span<const double> values, Decomposition& parts) {
  std::vector<double> sorted(values.begin(), values.end());
  std::erase_if(sorted, is_blank);
  const auto low = sorted.begin() + std::ssize(sorted) / 50;
  std::ranges::nth_element(sorted, low);
  const auto [least, most] = std::ranges::minmax(sorted);
  const double level = mean(sorted);
  if (*low < 0 || level < 0) {
    parts.shift = 20 * (most - least) - 2 * least;
  } else if (*low == 0) {
    parts.shift = level > 0 ? level : 1;
  }
  parts.sensitivity = *low < 0 || level < 0 ? 0 : level / (level + parts.shift);
  const double floor = (*low + parts.shift) / 4;
  std::vector<double> logarithms;
  for (const double value : values)
    logarithms.push_back(is_blank(value) ? blank : std::log(std::max(value + parts.shift, floor)));
  return logarithms;
}

double mean_square(std::span<const double> values) {
  double sum = 0;
  double count = 0;
  for (const double value : values) {
    if (is_blank(value)) continue;
    sum += value * value;
    ++count;
  }
  return count > 0 ? sum / count : 0;
}

/// The slope of `residuals` on an input's own swings, shrunk towards `prior` by its noise. Blank if it has none.
double fit_effect(std::span<const double> swings, std::span<const double> residuals, double prior) {
  double square = 0;
  double product = 0;
  for (std::size_t at = 0; at < residuals.size(); ++at) {
    if (is_blank(residuals[at])) continue;
    square += swings[at] * swings[at];
    product += swings[at] * residuals[at];
  }
  if (square == 0) return blank;
  const double slope = product / square;
  const double noise = std::max(0.0, mean_square(residuals) - slope * product / static_cast<double>(residuals.size()));
  const double gap = slope - prior;
  return gap == 0 ? prior : prior + gap * std::max(0.0, 1 - 2 * noise / square / (gap * gap));
}

/// The state of the backfitting: `residuals` is what the trend and the `terms` leave.
class Backfit {
 public:
  Backfit(const Past& past, std::span<const Cycle> cycles, const Common& common, std::size_t steps)
      : past_(past), cycles_(cycles), common_(common), length_(past.values.size()) {
    parts_ = {.trend = std::vector<double>(length_),
              .profiles = std::vector<Profile>(cycles.size()),
              .effects = std::vector<double>(past.known.size()),
              .pattern = std::vector<double>(length_ + steps)};
    residuals_ = logarithms_of(past.values, parts_);
    terms_.assign(cycles.size() + past.known.size(), parts_.pattern);
    for (const Cycle& cycle : cycles) {
      if (cycle.fits_in(length_)) reach_ = std::max(reach_, static_cast<std::size_t>(cycle.periods));
    }
    for (const std::vector<double>& input : past.known) {
      const auto own = std::span(input).first(length_);
      std::vector<double>& swings = swings_.emplace_back(local_lines(own, reach_));
      const bool is_constant = std::ranges::min(own) == std::ranges::max(own);
      for (std::size_t at = 0; at < length_; ++at) swings[at] = is_constant ? 0 : own[at] - swings[at];
    }
  }

  Decomposition finish() && {
    const int passes = terms_.empty() ? 1 : 3;
    for (int pass = 0; pass < passes; ++pass) {
      refit_trend();
      for (std::size_t i = 0; i < past_.known.size(); ++i) refit_effect(i);
      for (std::size_t i = 0; i < cycles_.size(); ++i) refit_profile(i, pass > 0);
    }
    refit_trend();
    for (const std::vector<double>& term : terms_) {
      for (std::size_t at = 0; at < term.size(); ++at) parts_.pattern[at] += term[at];
    }
    for (const Profile& profile : parts_.profiles) parts_.parameters += profile.parameters;
    const double patterned = variance(std::span(parts_.pattern).first(length_));
    parts_.explained = patterned > 0 ? patterned / (patterned + mean_square(residuals_)) : 0;
    return std::move(parts_);
  }

 private:
  void add_to_residuals(std::span<const double> term, double sign) {
    for (std::size_t at = 0; at < length_; ++at) residuals_[at] += sign * term[at];
  }

  void refit_trend() {
    add_to_residuals(parts_.trend, 1);
    parts_.trend = local_lines(residuals_, reach_);
    add_to_residuals(parts_.trend, -1);
  }

  /// After the first pass, a freak value moves a season no further than a merely unusual one would.
  void refit_profile(std::size_t index, bool clips) {
    const Cycle& cycle = cycles_[index];
    std::vector<double>& term = terms_[index];
    const double limit = 3 * std::sqrt(mean_square(residuals_));
    std::vector<double> partial = residuals_;
    for (std::size_t at = 0; at < length_; ++at)
      partial[at] = (clips ? std::clamp(partial[at], -limit, limit) : partial[at]) + term[at];
    std::vector<double> prior = common_.profiles.empty() ? std::vector<double>() : common_.profiles[index];
    for (double& effect : prior) effect *= parts_.sensitivity;
    parts_.profiles[index] = fit_profile(cycle, partial, past_.first, prior);
    add_to_residuals(term, 1);
    for (std::size_t at = 0; at < term.size(); ++at)
      term[at] = parts_.profiles[index].effects[cycle.slot_of[past_.first + at]];
    add_to_residuals(term, -1);
  }

  /// On swings alone, so that an input which drifts is not credited with the trend (Robinson 1988).
  void refit_effect(std::size_t index) {
    constexpr double largest_term = 4;
    std::vector<double>& term = terms_[cycles_.size() + index];
    const std::vector<double>& input = past_.known[index];
    const double prior = common_.effects.empty() ? 0 : common_.effects[index] * parts_.sensitivity;
    std::vector<double> partial = residuals_;
    const double before = is_blank(parts_.effects[index]) ? 0 : parts_.effects[index];
    for (std::size_t at = 0; at < length_; ++at) partial[at] += before * swings_[index][at];
    parts_.effects[index] = fit_effect(swings_[index], partial, prior);
    const double effect = is_blank(parts_.effects[index]) ? prior : parts_.effects[index];
    const double usual = mean(std::span(input).first(length_));
    add_to_residuals(term, 1);
    for (std::size_t at = 0; at < term.size(); ++at)
      term[at] = std::clamp(effect * (input[at] - usual), -largest_term, largest_term);
    add_to_residuals(term, -1);
    refit_trend();
  }

  Past past_;
  std::span<const Cycle> cycles_;
  const Common& common_;
  std::size_t length_;
  std::size_t reach_ = 7;
  Decomposition parts_;
  std::vector<double> residuals_;
  std::vector<std::vector<double>> terms_;   ///< each cycle's, then each known input's
  std::vector<std::vector<double>> swings_;  ///< of each known input, round its own trend
};

constexpr std::size_t fewest_sharing = 3;

/// The mean of the series' profiles, shrunk by how much they disagree. Its errors would be common to all.
std::vector<double> common_profile(std::span<const Decomposition> all, const Cycle& cycle, std::size_t index) {
  std::vector<double> profile(cycle.slots);
  double power = 0;
  double noise = 0;
  for (std::size_t slot = 0; slot < cycle.slots; ++slot) {
    std::vector<double> effects;
    for (const Decomposition& parts : all) {
      if (cycle.fits_in(parts.trend.size())) effects.push_back(parts.profiles[index].effects[slot] / parts.sensitivity);
    }
    if (effects.size() < fewest_sharing) return profile;
    profile[slot] = mean(effects);
    power += profile[slot] * profile[slot];
    noise += variance(effects) / static_cast<double>(effects.size());
  }
  for (double& effect : profile) effect *= power > 2 * noise ? 1 - 2 * noise / power : 0;
  return profile;
}

}  // namespace

Decomposition decompose(const Past& past, std::span<const Cycle> cycles, const Common& common, std::size_t steps) {
  return Backfit(past, cycles, common, steps).finish();
}

Common common_of(std::span<const History> series, std::size_t back, std::span<const Cycle> cycles) {
  constexpr std::size_t most_series = 200;
  if (series.size() <= fewest_sharing) return {};
  const Rows sample = learn::spread_sample(all_rows(series.size()), most_series);
  std::vector<Decomposition> all(sample.size());
  parallel_for(sample.size(), [&](std::size_t i) {
    if (series[sample[i]].values.size() > back) all[i] = decompose(past_of(series[sample[i]], back), cycles, {}, 0);
  });
  std::erase_if(all, [](const Decomposition& parts) { return parts.trend.empty() || parts.sensitivity == 0; });

  Common common;
  for (std::size_t i = 0; i < cycles.size(); ++i) common.profiles.push_back(common_profile(all, cycles[i], i));
  for (std::size_t i = 0; i < series[0].known.size(); ++i) {
    std::vector<double> effects;
    for (const Decomposition& parts : all) {
      if (!is_blank(parts.effects[i])) effects.push_back(parts.effects[i] / parts.sensitivity);
    }
    std::ranges::sort(effects);
    common.effects.push_back(effects.empty() ? 0 : quantile_of_sorted(effects, 0.5));
  }
  return common;
}

}  // namespace assay::forecast
