#include "core/forecast/models/smoothing.h"

#include <algorithm>
#include <array>

#include "core/base/statistics.h"

namespace assay::forecast {
namespace {

enum class Start { Level, Line, Growth };

struct TrendKind {
  Start start;
  double rate;  ///< as a share of the level's
  double damping;
  double parameters;
};

constexpr std::array level_rates = {0.01, 0.05, 0.12, 0.2, 0.32, 0.5, 0.72, 0.97};
constexpr std::array season_rates = {0.0, 0.1, 0.3};
constexpr std::array<TrendKind, 6> trend_kinds = {{{Start::Level, 0, 1, 0},
                                                   {Start::Line, 0, 1, 1},
                                                   {Start::Growth, 0, 1, 1.5},
                                                   {Start::Line, 0.04, 0.98, 2},
                                                   {Start::Line, 0.12, 1, 2.5},
                                                   {Start::Line, 0.25, 0.88, 2}}};
constexpr std::size_t lanes = level_rates.size() * season_rates.size() * trend_kinds.size();
using Lanes = std::array<double, lanes>;

/// Every candidate model, member by member, so that a step of them all is one loop.
struct Candidates {
  Lanes alpha;
  Lanes beta;
  Lanes gamma;
  Lanes damping;
  Lanes parameters;
  Lanes level;
  Lanes slope;
  Lanes squares{};  ///< of the relative errors, with older ones discounted
  double count = 0;
  Lanes recent_squares{};  ///< the same, discounted faster, for a series may calm down or grow wild
  double recent_count = 0;
  std::vector<Lanes> seasons;
};

Candidates start_candidates(std::span<const double> values, std::span<const double> scales, std::size_t season,
                            std::size_t steps) {
  const auto length = static_cast<double>(values.size());
  const double rise = (scales.back() - scales.front()) / length;
  const double steepest = std::log(4) / static_cast<double>(steps);
  const double growth = std::clamp(std::log(scales.back() / scales.front()) / length, -steepest, steepest);
  Candidates all{.seasons = std::vector<Lanes>(season)};
  std::size_t lane = 0;
  for (const double alpha : level_rates) {
    // The first level is smoothed backwards from the values.
    double weights = 0;
    double early_value = 0;
    double early_time = 0;
    double weight = 1;
    for (std::size_t at = 0; at < values.size() && (weight > 0.02 || weights == 0); ++at) {
      if (is_blank(values[at])) continue;
      weights += weight;
      early_value += weight * values[at];
      early_time += weight * static_cast<double>(at + 1);
      weight *= 1 - std::min(alpha, 0.4);
    }
    early_value /= weights;
    early_time /= weights;
    for (const TrendKind& trend : trend_kinds) {
      for (const double gamma : season_rates) {
        all.alpha[lane] = alpha;
        all.beta[lane] = alpha * trend.rate;
        all.gamma[lane] = season > 1 ? (1 - alpha) * gamma : 0;
        all.damping[lane] = trend.start == Start::Growth ? std::exp(growth) : trend.damping;
        all.parameters[lane] = trend.parameters + (gamma > 0);
        all.slope[lane] = trend.start == Start::Line ? rise : 0;
        all.level[lane] = early_value - all.slope[lane] * early_time;
        if (trend.start == Start::Growth) {
          all.level[lane] = early_value * std::exp(-growth * early_time);
          all.slope[lane] = -all.level[lane] * std::expm1(-growth);
        }
        ++lane;
      }
    }
  }
  return all;
}

/// Returns the relative errors of one middling candidate.
std::vector<double> run_candidates(Candidates& all, std::span<const double> values, std::span<const double> scales) {
  constexpr std::size_t middling = 3 * season_rates.size() * trend_kinds.size() + season_rates.size();
  const double discount = std::exp2(-1 / std::max(60.0, static_cast<double>(values.size()) / 3));
  const double recent_discount = std::exp2(-1 / std::max(18.0, 2 * static_cast<double>(all.seasons.size())));
  std::vector<double> errors;
  for (std::size_t at = 0; at < values.size(); ++at) {
    Lanes seasonal = all.seasons[at % all.seasons.size()];
    const double seen = is_blank(values[at]) ? 0 : 1;
    const double value = seen > 0 ? values[at] : 0;
    const double scale = scales[at];
    const double inverse = 1 / scale;
    if (seen > 0) errors.push_back((value - all.level[middling] - all.slope[middling]) * inverse);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const double slope = all.damping[lane] * all.slope[lane];
      const double level = all.level[lane] + slope;
      const double error = seen * (value - level - seasonal[lane] * scale);
      const double relative = error * inverse;
      all.level[lane] = level + all.alpha[lane] * error;
      all.slope[lane] = slope + all.beta[lane] * error;
      seasonal[lane] += all.gamma[lane] * relative;
      all.squares[lane] = discount * all.squares[lane] + relative * relative;
      all.recent_squares[lane] = recent_discount * all.recent_squares[lane] + relative * relative;
    }
    all.seasons[at % all.seasons.size()] = seasonal;
    all.count = discount * all.count + seen;
    all.recent_count = recent_discount * all.recent_count + seen;
  }
  return errors;
}

/// Flatter than Akaike's own, for the best fit of the next period is not always the best further ahead.
Lanes candidate_weights(const Candidates& all) {
  constexpr double flattening = 0.6;
  Lanes scores;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const double spare = std::max(all.count - all.parameters[lane] - 3, 0.25);
    scores[lane] = all.count * std::log(all.squares[lane] + 1e-24) + 2 * all.parameters[lane] * all.count / spare;
  }
  const double best = std::ranges::min(scores);
  double total = 0;
  for (double& score : scores) {
    score = std::exp(flattening * (best - score) / 2);
    if (score < 0.01) score = 0;
    total += score;
  }
  for (double& score : scores) score /= total;
  return scores;
}

struct Path {
  double weight = 0;
  std::vector<double> means;
  std::vector<double> variances;
  std::vector<double> total_variances;
};

/// Variances are relative. They add what is unsure in the level and slope to what the coming errors will do.
Path project_lane(const Candidates& all, std::size_t lane, std::size_t length, double scale, std::size_t steps) {
  const double count = all.count;
  const double alpha = all.alpha[lane];
  // A handful of values may be alike by chance.
  const double doubt = std::max(0.0, 1 - count / 5);
  const double squares =
      std::lerp(all.squares[lane], all.recent_squares[lane] * count / (all.recent_count + 1e-300), 0.7);
  const double variance = (squares + 0.1 * doubt) / std::max(count - 1 - std::min(all.parameters[lane], 1.0), 0.8);
  const double slope_variance = alpha * alpha / count + 6 / (count * count * count + 50);
  Path path;
  double reach = 0;
  double factor = 1;
  double spread = 1;
  double carried = 1;
  double total_spread = 0;
  for (std::size_t step = 0; step < steps; ++step) {
    const auto ahead = static_cast<double>(step + 1);
    factor *= all.damping[lane];
    reach += factor;
    const double level = all.level[lane] + reach * all.slope[lane];
    path.means.push_back(level + all.seasons[(length + step) % all.seasons.size()][lane] * scale);
    total_spread += carried * carried;
    const double drift = ahead * (ahead + 1) / 2;
    path.variances.push_back(variance * (spread + 1 / count + slope_variance * ahead * ahead));
    path.total_variances.push_back(variance * (total_spread + ahead * ahead / count + slope_variance * drift * drift));
    const double echo = alpha + all.beta[lane] * reach + ((step + 1) % all.seasons.size() == 0 ? all.gamma[lane] : 0);
    spread += echo * echo;
    carried += echo;
  }
  return path;
}

double relative_skew(std::vector<double> errors) {
  const auto count = static_cast<double>(errors.size());
  const double usual = mean(errors);
  std::ranges::sort(errors);
  // The mean of the middle third is a steadier centre than the median itself.
  const std::size_t outer = errors.size() / 3;
  return (usual - mean(std::span(errors).subspan(outer, errors.size() - 2 * outer))) * count / (count + 40);
}

}  // namespace

Smoothed smooth(std::span<const double> values, std::span<const double> scales, std::size_t season, std::size_t steps) {
  Candidates all = start_candidates(values, scales, season, steps);
  const double scale = scales.back();
  Smoothed smoothed{.means = std::vector<double>(steps),
                    .skew = scale * relative_skew(run_candidates(all, values, scales))};
  const Lanes weights = candidate_weights(all);
  std::vector<Path> paths;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    if (weights[lane] == 0) continue;
    paths.push_back(project_lane(all, lane, values.size(), scale, steps));
    paths.back().weight = weights[lane];
    for (std::size_t step = 0; step < steps; ++step) smoothed.means[step] += weights[lane] * paths.back().means[step];
  }
  std::vector<double> apart(paths.size());
  for (std::size_t step = 0; step < steps; ++step) {
    const double size = std::clamp(smoothed.means[step], 0.8 * scale, 3 * scale);
    double variance = 0;
    double total_variance = 0;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      const double gap = paths[i].means[step] - smoothed.means[step];
      apart[i] += gap;
      variance += paths[i].weight * (size * size * paths[i].variances[step] + gap * gap);
      total_variance += paths[i].weight * (size * size * paths[i].total_variances[step] + apart[i] * apart[i]);
    }
    smoothed.deviations.push_back(std::sqrt(variance));
    smoothed.total_deviations.push_back(std::sqrt(total_variance));
  }
  return smoothed;
}

}  // namespace assay::forecast
