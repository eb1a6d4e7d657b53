#pragma once

#include <span>
#include <vector>

#include "core/base/progress.h"
#include "core/uplift/input/sample.h"

/// Qini and uplift curves, as scikit-uplift defines them.
namespace assay::uplift {

/// Sums over some rows. All but `rows` are weighted.
struct ArmSums {
  double rows = 0;
  double treated = 0;
  double control = 0;
  double treated_sum = 0;
  double control_sum = 0;

  void add_row(const Sample& sample, std::size_t place);
  void add(const ArmSums& other, double times) {
    rows += times * other.rows;
    treated += times * other.treated;
    control += times * other.control;
    treated_sum += times * other.treated_sum;
    control_sum += times * other.control_sum;
  }

  bool has_both_arms() const { return treated > 0 && control > 0; }

  /// The mean of an empty arm counts as zero.
  double difference() const {
    return (treated > 0 ? treated_sum / treated : 0) - (control > 0 ? control_sum / control : 0);
  }
  double qini_height() const { return treated_sum - (control > 0 ? control_sum * treated / control : 0); }
  double uplift_height() const { return difference() * rows; }
};

/// A sample's places from the highest score down. Scores that agree to 12 significant digits are tied.
struct Order {
  Places places;
  Places run_ends;  ///< where each run of tied scores ends in `places`
};

Order order_by(std::span<const double> scores, const Progress& progress = {});

/// Each divided by the square of the number of rows.
struct Areas {
  double qini = 0;    ///< between the Qini curve and the straight line of random choice
  double uplift = 0;  ///< the same for the uplift curve
  double plain = 0;   ///< all that is under the uplift curve
};

Areas areas_of(const Sample& sample, const Order& order);

/// The scores of an order that knows every outcome.
std::vector<double> perfect_qini_scores(const Sample& sample);
std::vector<double> perfect_uplift_scores(const Sample& sample);

/// Curves are kept at each whole per cent of the rows, from 0 to 100.
inline constexpr std::size_t curve_points = 101;

/// A curve by its definition, for each person in the sample: straight between the ends of runs.
std::vector<double> exact_curve(const Sample& sample, const Order& order, double (ArmSums::*height)() const);

/// Cuts an order into about a hundred blocks, so that each per cent falls at a block's end or inside a block of ties.
Places block_ends(const Order& order);

/// The sums over the first 0, 1, ... 100 per cent of rows. A block that straddles a cut counts in proportion.
std::vector<ArmSums> sums_by_percent(std::span<const ArmSums> blocks);

}  // namespace assay::uplift
