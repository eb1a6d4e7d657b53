#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/study/groups.h"

/// How the arms of an experiment are spread over its rows.
namespace assay::study {

/// Arm 0 is the control.
using ArmCode = std::uint8_t;

struct ArmCodes {
  std::span<const ArmCode> of_row;  ///< by row of the table; read only for rows that take part
  ArmCode count = 0;
};

/// A p-value below this, after correcting for the number of tests, is not put down to chance.
inline constexpr double alarm_level = 0.001;

/// How many rows of each arm each level holds.
class ArmTable {
 public:
  /// `levels` has one for each of `rows`, numbered from 0.
  ArmTable(std::span<const Code> levels, std::span<const Row> rows, const ArmCodes& arms);

  std::size_t levels() const { return counts_.size() / totals_.size(); }
  std::span<const std::uint32_t> of(std::size_t level) const {
    return std::span(counts_).subspan(level * totals_.size(), totals_.size());
  }
  std::uint32_t size(std::size_t level) const;
  bool is_mixed(std::size_t level) const;
  const std::vector<double>& totals() const { return totals_; }

  /// Rows beyond the first of their level.
  double repeats() const;

  /// The chance that two rows drawn at random are in the same arm.
  double match_probability() const;

  /// One less the intraclass correlation: 0 if each level is in one arm, and 1 if chance deals its rows to the arms.
  double mixing() const;

  /// Whether each level is in one arm, but for stray rows.
  bool is_nested() const { return mixing() <= 0.1; }

  /// The fewest levels that any arm is found in.
  std::size_t fewest_levels() const;

 private:
  std::vector<std::uint32_t> counts_;
  std::vector<double> totals_;
};

/// The chance that a row was given one treatment rather than the control: the treated share of its stratum.
class TreatedShares {
 public:
  /// Without `strata` there is one.
  TreatedShares(const Groups& strata, std::span<const Row> rows, const ArmCodes& arms, ArmCode arm);

  /// Blank where the stratum has too little of either arm to compare them.
  double of(const Groups& strata, Row row) const {
    return shares_[strata.empty() ? 0 : static_cast<std::size_t>(strata[row])];
  }

 private:
  std::vector<double> shares_;
};

/// One for each treatment.
std::vector<TreatedShares> treated_shares(const Groups& strata, std::span<const Row> rows, const ArmCodes& arms);

/// The p-value of the treated share varying from level to level, however small the levels are (Commenges and others
/// 1994). `levels` has one for each of `rows`.
double overdispersion_p(std::span<const Code> levels, std::span<const Row> rows, const ArmCodes& arms, ArmCode arm,
                        const Groups& strata, const TreatedShares& shares);

/// Whether chance could have made these sizes from a split that people plan, such as 50:50, 2:1 or a tenth held out
/// from so many equal `treatments`. If not, it is a sample ratio mismatch (Fabijan and others 2019).
bool is_usual_split(double control, double treated, std::size_t treatments);

}  // namespace assay::study
