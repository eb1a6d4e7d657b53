#include "core/study/arm_shares.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace assay::study {

ArmTable::ArmTable(std::span<const Code> levels, std::span<const Row> rows, const ArmCodes& arms)
    : counts_(count_groups(levels) * arms.count), totals_(arms.count) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ++counts_[static_cast<std::size_t>(levels[i]) * arms.count + arms.of_row[rows[i]]];
    ++totals_[arms.of_row[rows[i]]];
  }
}

std::uint32_t ArmTable::size(std::size_t level) const {
  const std::span<const std::uint32_t> counts = of(level);
  return std::accumulate(counts.begin(), counts.end(), 0U);
}

bool ArmTable::is_mixed(std::size_t level) const { return std::ranges::max(of(level)) < size(level); }

double ArmTable::repeats() const {
  return std::accumulate(totals_.begin(), totals_.end(), 0.0) - static_cast<double>(levels());
}

double ArmTable::match_probability() const {
  const double rows = std::accumulate(totals_.begin(), totals_.end(), 0.0);
  return std::inner_product(totals_.begin(), totals_.end(), totals_.begin(), 0.0) / (rows * rows);
}

double ArmTable::mixing() const {
  double within = 0;
  for (std::size_t level = 0; level < levels(); ++level) {
    const double rows = size(level);
    for (const double count : of(level)) within += count * (1 - count / rows);
  }
  return within > 0 ? within / (repeats() * (1 - match_probability())) : 0;
}

std::size_t ArmTable::fewest_levels() const {
  std::vector<std::size_t> found(totals_.size());
  for (std::size_t i = 0; i < counts_.size(); ++i) found[i % found.size()] += counts_[i] > 0;
  return std::ranges::min(found);
}

TreatedShares::TreatedShares(const Groups& strata, std::span<const Row> rows, const ArmCodes& arms, ArmCode arm) {
  using Counts = std::array<double, 2>;
  std::vector<Counts> counts(std::max<std::size_t>(count_groups(strata), 1));
  Counts all = {};
  for (const Row row : rows) {
    const bool treated = arms.of_row[row] == arm;
    if (!treated && arms.of_row[row] != 0) continue;
    ++counts[strata.empty() ? 0 : static_cast<std::size_t>(strata[row])][treated];
    ++all[treated];
  }
  for (const Counts& own : counts) {
    const double size = own[0] + own[1];
    // A few stray rows must not stand for a whole stratum.
    const auto is_enough = [&](std::size_t side) {
      return own[side] >= 10 || (own[side] > 0 && own[side] / size >= 0.1 * all[side] / (all[0] + all[1]));
    };
    shares_.push_back(is_enough(0) && is_enough(1) ? own[1] / size : blank);
  }
}

std::vector<TreatedShares> treated_shares(const Groups& strata, std::span<const Row> rows, const ArmCodes& arms) {
  std::vector<TreatedShares> shares;
  for (ArmCode arm = 1; arm < arms.count; ++arm) shares.emplace_back(strata, rows, arms, arm);
  return shares;
}

double overdispersion_p(std::span<const Code> levels, std::span<const Row> rows, const ArmCodes& arms, ArmCode arm,
                        const Groups& strata, const TreatedShares& shares) {
  struct Sums {
    double rows = 0;
    double excess = 0;
    double squares = 0;
    double variance = 0;
    double skew = 0;
  };
  std::vector<Sums> sums(count_groups(levels));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const ArmCode own = arms.of_row[rows[i]];
    const double share = shares.of(strata, rows[i]);
    if ((own != arm && own != 0) || is_blank(share)) continue;
    const double excess = (own == arm ? 1 : 0) - share;
    Sums& level = sums[static_cast<std::size_t>(levels[i])];
    level.rows += 1;
    level.excess += excess;
    level.squares += excess * excess;
    level.variance += share * (1 - share);
    level.skew += share * (1 - share) * (1 - 2 * share);
  }
  // The products of the excesses of each pair of rows in a level, with their second and third moments under chance.
  double products = 0;
  double second = 0;
  double third = 0;
  for (const Sums& level : sums) {
    const double n = level.rows;
    if (n < 2) continue;
    products += (level.excess * level.excess - level.squares) / n;
    second += 2 * std::pow(level.variance / n, 2) * (n - 1) / n;
    third += (8 * std::pow(level.variance, 3) * (n - 2) / n + 4 * level.skew * level.skew) * (n - 1) / std::pow(n, 4);
  }
  if (!(products > 0)) return 1;
  // The χ² with the same three moments, for a rare arm makes the tail long.
  const double freedom = std::min(8 * std::pow(second, 3) / (third * third), 1e4);
  return chi_squared_tail(freedom + products * std::sqrt(2 * freedom / second), freedom);
}

bool is_usual_split(double control, double treated, std::size_t treatments) {
  const double rows = control + treated;
  const auto fits = [&](double control_part, double treated_part) {
    const double share = treated_part / (control_part + treated_part);
    return chi_squared_tail(std::pow(treated - share * rows, 2) / (share * (1 - share) * rows), 1) >= alarm_level;
  };
  // Someone chose a round number of people.
  if (std::fmod(control, 500) == 0 || std::fmod(treated, 500) == 0) {
    if (std::abs(treated - control) > 0.2 * rows) return true;
  }
  for (const double times : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0, 10.0}) {
    if (fits(1, times) || fits(times, 1)) return true;
  }
  for (const double part : {0.005, 0.01, 0.02, 0.025, 0.03, 0.04, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5}) {
    for (const double shared_by : {1.0, static_cast<double>(treatments)}) {
      if (fits(part, (1 - part) / shared_by) || fits(1 - part, part / shared_by)) return true;
    }
  }
  return false;
}

}  // namespace assay::study
