#include "core/survival/models/kaplan_meier.h"

#include <Eigen/Cholesky>
#include <algorithm>

#include "core/study/groups.h"

namespace assay::survival {
namespace {

/// Calls `visit` with the range of each run of equal durations, and the events in it.
template <class Visit>
void for_each_time(const Spells& spells, Visit visit) {
  for (std::size_t begin = 0, end = 0; begin < spells.size(); begin = end) {
    std::size_t events = 0;
    for (; end < spells.size() && spells.durations[end] == spells.durations[begin]; ++end) events += spells.gone[end];
    visit(begin, end, events);
  }
}

}  // namespace

KaplanMeier::KaplanMeier(const Spells& spells, double design_effect)
    : rows_(spells.size()), longest_(rows_ > 0 ? spells.durations.back() : 0), design_effect_(design_effect) {
  Step last;
  for_each_time(spells, [&](std::size_t begin, std::size_t /*end*/, std::size_t events) {
    if (events == 0) return;
    const auto watched = static_cast<double>(rows_ - begin);
    const auto gone = static_cast<double>(events);
    last = {spells.durations[begin], last.staying * (1 - gone / watched),
            last.greenwood + (gone < watched ? gone / (watched * (watched - gone)) : 0), rows_ - begin, events};
    steps_.push_back(last);
  });
}

KaplanMeier::Step KaplanMeier::step_at(double time) const {
  const auto after = std::ranges::upper_bound(steps_, time, {}, &Step::time);
  return after == steps_.begin() ? Step{.at_risk = rows_} : *(after - 1);
}

double KaplanMeier::staying_just_before(double time) const {
  const auto at = std::ranges::lower_bound(steps_, time, {}, &Step::time);
  return at == steps_.begin() ? 1 : (at - 1)->staying;
}

Estimate KaplanMeier::estimate(double time) const {
  const Step step = step_at(time);
  if (rows_ == 0 || (time > longest_ && step.staying > 0)) return {};
  // Wilson's interval, on the number of rows that would give Greenwood's variance without censoring.
  const bool is_inside = step.staying > 0 && step.staying < 1;
  const double rows = (is_inside ? (1 - step.staying) / (step.staying * step.greenwood)
                                 : static_cast<double>(step.at_risk) / staying_just_before(step.time)) /
                      design_effect_;
  const Estimate interval = rate_interval(step.staying * rows, rows);
  return {step.staying, interval.low, interval.high};
}

Estimate KaplanMeier::median() const {
  const auto first_at_half = [&](double Estimate::* part) {
    const auto found =
        std::ranges::partition_point(steps_, [&](const Step& step) { return estimate(step.time).*part > 0.5 + 1e-12; });
    return found == steps_.end() ? blank : found->time;
  };
  return {first_at_half(&Estimate::value), first_at_half(&Estimate::low), first_at_half(&Estimate::high)};
}

std::size_t at_risk(const Spells& spells, double time) {
  return static_cast<std::size_t>(spells.durations.end() - std::ranges::lower_bound(spells.durations, time));
}

LogRank log_rank(const Spells& spells, std::span<const std::uint8_t> groups, std::size_t count, double design_effect) {
  const auto size = static_cast<Eigen::Index>(count);
  Eigen::VectorXd watched = Eigen::VectorXd::Zero(size);
  Eigen::VectorXd excess = watched;
  Eigen::MatrixXd covariance = Eigen::MatrixXd::Zero(size, size);
  for (const std::uint8_t group : groups) ++watched[group];
  for_each_time(spells, [&](std::size_t begin, std::size_t end, std::size_t events) {
    const auto all = static_cast<double>(spells.size() - begin);
    const auto gone = static_cast<double>(events);
    const double spread = all > 1 ? gone * (all - gone) / (all - 1) : 0;
    for (Eigen::Index a = 0; events > 0 && a < size; ++a) {
      excess[a] -= gone * watched[a] / all;
      for (Eigen::Index b = 0; b < size; ++b)
        covariance(a, b) += spread * watched[a] / all * ((a == b) - watched[b] / all);
    }
    for (std::size_t i = begin; i < end; ++i) {
      excess[groups[i]] += spells.gone[i];
      --watched[groups[i]];
    }
  });
  const auto compared = static_cast<std::size_t>((covariance.diagonal().array() > 0).count());
  if (compared < 2) return {};
  // The excesses add up to zero, so a small ridge stands in for leaving one group out.
  covariance.diagonal().array() += 1e-9 * covariance.trace();
  const double statistic = std::max(0.0, excess.dot(covariance.llt().solve(excess))) / design_effect;
  return {statistic, compared - 1, chi_squared_tail(statistic, static_cast<double>(compared - 1))};
}

double design_effect_of(const Spells& spells, std::span<const Code> groups) {
  if (groups.empty()) return 1;
  std::vector<double> sums(study::count_groups(groups));
  double hazard = 0;
  double apart = 0;
  for_each_time(spells, [&](std::size_t begin, std::size_t end, std::size_t events) {
    hazard += static_cast<double>(events) / static_cast<double>(spells.size() - begin);
    for (std::size_t i = begin; i < end; ++i) {
      const double residual = spells.gone[i] - hazard;
      sums[static_cast<std::size_t>(groups[spells.rows[i]])] += residual;
      apart += residual * residual;
    }
  });
  double together = 0;
  for (const double sum : sums) together += sum * sum;
  return apart > 0 ? std::max(1.0, together / apart) : 1;
}

}  // namespace assay::survival
