#pragma once

#include <limits>
#include <optional>

#include "core/analysis/analysis.h"
#include "core/boosting/outcome.h"
#include "core/boosting/view.h"

/// Which rows to act on, and what that is worth.
namespace assay::boosting {

struct Stakes {
  double cost = 0;   ///< of acting on a row
  double worth = 0;  ///< of acting on a true case: the gain, times how often acting works

  /// The probability from which acting pays (Elkan 2001).
  double break_even() const { return worth > 0 ? cost / worth : std::numeric_limits<double>::infinity(); }
  double profit_per_row(double hit_rate) const { return worth * hit_rate - cost; }
};

/// A row is chosen if it meets all of these, likeliest first.
struct Policy {
  double threshold = 0;
  std::optional<double> top_share;
  std::optional<int> capacity;
  std::optional<Stakes> stakes;

  /// How many of so many rows may be chosen.
  double room_among(double rows) const;
};

/// Those of its test, or else those that it stores.
DecisionDefaults decision_defaults(const Outcome& outcome);

/// The model's output for the class in view.
std::size_t chosen_output(const Outcome& outcome, const View& view);

/// For an outcome with classes. The threshold is the user's, or else the one that breaks even.
Policy policy_of(const Outcome& outcome, const View& view);

/// A policy on the tested rows of an outcome with classes, scaled up to the table that the model learned from.
struct Decision {
  Policy policy;
  Confusion counts;
  double lowest = 0;  ///< the probability of the last row chosen
  double rows = 0;    ///< of that table

  double share() const { return counts.flagged() / counts.total(); }
};

Decision decision_of(const Outcome& outcome, const View& view);

/// From acting on as large a share of the table as `counts` flags. The interval is that of the hit rate among them.
Estimate profit_of(const Outcome& outcome, const Stakes& stakes, const Confusion& counts);

/// From the highest score down. Ties keep their order.
Rows ranked_rows(std::span<const double> scores);

/// "rank" and "chosen", from the columns of prediction_columns(). Of several classes, only once the user has decided
/// something.
Scores apply_policy(const Outcome& outcome, const Table& scores, const View& view);

}  // namespace assay::boosting
