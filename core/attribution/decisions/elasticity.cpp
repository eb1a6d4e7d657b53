#include "core/attribution/decisions/elasticity.h"

#include <Eigen/Dense>
#include <algorithm>
#include <cmath>
#include <optional>

namespace assay::attribution {
namespace {

/// One channel's credit, or that of all whose spend plays no part, by period.
struct CreditSeries {
  Eigen::ArrayXd credit;
  Eigen::ArrayXd log_spend;  ///< less its mean
  Eigen::ArrayXd is_active;  ///< 0 in a period without spend, which says nothing about a power of it
};

/// By channel and period. Credit is dated by the touch, for that is when the money was spent.
Eigen::ArrayXXd credit_by_period(const SpendHistory& history, const Journeys& journeys, Model model,
                                 JourneyShares& shares, const Progress& progress) {
  const std::vector<double>& days = history.first_days;
  Eigen::ArrayXXd credit = Eigen::ArrayXXd::Zero(std::ssize(journeys.channels), std::ssize(days) - 1);
  journeys.for_each_conversion(progress, [&](const Entry& entry, std::size_t path_id, std::span<const float> ages) {
    const Path path = journeys.paths[path_id];
    const Path channels = shares.channels_of(path_id);
    const std::span<const double> split = shares.of(model, Measure::Conversions, path_id, ages);
    std::vector<double> touches(channels.size());
    const auto place_of = [&](Channel channel) {
      return std::ranges::lower_bound(channels, channel) - channels.begin();
    };
    for (const Channel channel : path) ++touches[place_of(channel)];
    for (std::size_t i = 0; i < path.size(); ++i) {
      const double time = entry.time - ages[i] * seconds_a_day;
      const auto period = std::ranges::upper_bound(days, time / seconds_a_day) - days.begin() - 1;
      if (period < 0 || period >= credit.cols() || !journeys.timeline.keeps(time)) continue;
      const auto place = place_of(path[i]);
      credit(path[i], period) += entry.tally.conversions * std::max(split[place], 0.0) / touches[place];
    }
  });
  return credit;
}

/// Nothing where there are too few periods with spend, or too few conversions.
std::optional<CreditSeries> series_of(const std::vector<double>& by_period, const Eigen::ArrayXd& credit) {
  constexpr double fewest_periods = 6;
  constexpr double fewest_conversions = 50;
  const Eigen::Map<const Eigen::ArrayXd> spend(by_period.data(), credit.size());
  const Eigen::ArrayXd is_active = (spend > 0).cast<double>();
  if (is_active.sum() < fewest_periods || (credit * is_active).sum() < fewest_conversions) return std::nullopt;
  const Eigen::ArrayXd logs = (spend > 0).select(spend, 1.0).log();
  return CreditSeries{credit * is_active, (logs - logs.sum() / is_active.sum()) * is_active, is_active};
}

/// Poisson regression of each series on its own log spend, with a level for each series and one for each period, so
/// that a season which lifts all channels is not taken for the effect of spend. The periods' levels are profiled out,
/// which leaves a multinomial logit (Hausman, Hall and Griliches 1984).
class SpendRegression {
 public:
  explicit SpendRegression(const std::vector<CreditSeries>& series)
      : series_(series), count_(std::ssize(series)), weights_(2 * count_) {
    for (Eigen::Index i = 0; const CreditSeries& each : series) {
      weights_[i] = std::log(each.credit.sum() / each.is_active.sum());
      weights_[count_ + i++] = usual_elasticity;
    }
    constexpr int most_steps = 50;
    for (int step = 0; step < most_steps; ++step) {
      expand();
      const Eigen::VectorXd move = information_.ldlt().solve(gradient_);
      const double longest = move.cwiseAbs().maxCoeff();
      weights_ += move / std::max(1.0, 2 * longest);
      if (longest < 1e-6) break;
    }
  }

  Estimate elasticity(Eigen::Index series) const {
    const Eigen::Index place = count_ + series;
    if (freedom_ < 2) return {};
    const double variance = information_.ldlt().solve(Eigen::VectorXd::Unit(2 * count_, place))[place];
    const double half = t_95(freedom_) * std::sqrt(variance * std::max(1.0, pearson_ / freedom_));
    return {weights_[place], weights_[place] - half, weights_[place] + half};
  }

 private:
  static constexpr double usual_elasticity = 0.5;

  /// A slight penalty keeps the equations solvable where the data say nothing.
  void expand() {
    constexpr double penalty = 1e-2;
    information_ = penalty * Eigen::MatrixXd::Identity(2 * count_, 2 * count_);
    gradient_ = Eigen::VectorXd::Zero(2 * count_);
    gradient_.tail(count_) = penalty * (usual_elasticity - weights_.tail(count_).array());
    pearson_ = 0;
    freedom_ = 1 - 2 * static_cast<double>(count_);
    for (Eigen::Index period = 0; period < series_.front().credit.size(); ++period) add_period(period);
  }

  void add_period(Eigen::Index period) {
    Eigen::ArrayXd seen(count_);
    Eigen::ArrayXd logs(count_);
    Eigen::ArrayXd expected(count_);
    for (Eigen::Index i = 0; const CreditSeries& each : series_) {
      seen[i] = each.credit[period];
      logs[i] = each.log_spend[period];
      expected[i] = each.is_active[period] * std::exp(weights_[i] + weights_[count_ + i] * logs[i]);
      ++i;
    }
    const double total = seen.sum();
    if (total == 0) return;
    expected *= total / expected.sum();
    gradient_.head(count_) += (seen - expected).matrix();
    gradient_.tail(count_) += ((seen - expected) * logs).matrix();
    Eigen::VectorXd mean(2 * count_);
    mean << expected, expected * logs;
    information_ -= mean * mean.transpose() / total;
    for (Eigen::Index i = 0; i < count_; ++i) {
      if (expected[i] == 0) continue;
      const Eigen::Index slope = count_ + i;
      information_(i, i) += expected[i];
      information_(i, slope) += mean[slope];
      information_(slope, i) += mean[slope];
      information_(slope, slope) += mean[slope] * logs[i];
      pearson_ += (seen[i] - expected[i]) * (seen[i] - expected[i]) / expected[i];
      ++freedom_;
    }
    --freedom_;
  }

  const std::vector<CreditSeries>& series_;
  Eigen::Index count_;
  Eigen::VectorXd weights_;  ///< each series' level, then each one's elasticity
  Eigen::VectorXd gradient_;
  Eigen::MatrixXd information_;
  double pearson_ = 0;
  double freedom_ = 0;
};

}  // namespace

std::vector<Estimate> estimate_elasticities(const SpendHistory& history, const Journeys& journeys, Model model,
                                            JourneyShares& shares, const Progress& progress) {
  constexpr std::size_t most_series = 40;
  constexpr double widest_interval = 0.5;  // any wider says no more than the assumption does
  if (history.first_days.empty()) return {};
  const Eigen::ArrayXXd credit = credit_by_period(history, journeys, model, shares, progress);
  const Eigen::ArrayXd zeros = Eigen::ArrayXd::Zero(credit.cols());
  std::vector<CreditSeries> series;
  std::vector<std::size_t> channels;
  CreditSeries unpaid{zeros, zeros, zeros + 1};
  for (std::size_t channel = 0; channel < journeys.channels.size(); ++channel) {
    const Eigen::ArrayXd own = credit.row(static_cast<Eigen::Index>(channel));
    if (sum_of(history.spend[channel]) == 0) unpaid.credit += own;
    std::optional<CreditSeries> paid = series_of(history.spend[channel], own);
    if (!paid || series.size() == most_series) continue;
    series.push_back(std::move(*paid));
    channels.push_back(channel);
  }
  if (unpaid.credit.sum() > 0) series.push_back(std::move(unpaid));
  std::vector<Estimate> elasticities(journeys.channels.size());
  if (series.size() < 2) return elasticities;
  const SpendRegression regression(series);
  for (Eigen::Index i = 0; const std::size_t channel : channels) {
    const Estimate found = regression.elasticity(i++);
    if (found.high - found.low <= widest_interval) elasticities[channel] = found;
  }
  return elasticities;
}

}  // namespace assay::attribution
