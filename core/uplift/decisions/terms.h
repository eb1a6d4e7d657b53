#pragma once

#include <limits>
#include <optional>
#include <vector>

namespace assay::uplift {

/// What treating costs and outcomes are worth, as far as the user has said.
struct Terms {
  std::vector<double> costs;  ///< of each treatment, for one person; zeros unless all are known
  bool has_costs = false;
  std::optional<double> value;
  double budget = std::numeric_limits<double>::infinity();

  bool is_priced() const { return has_costs && value; }

  /// What a plan makes the most of: profit where that can be known, and else outcomes.
  double net(double gain, double spend) const { return is_priced() ? *value * gain - spend : gain; }

  /// Sums of costs such as 0.1 fall a little beside a round budget.
  bool affords(double spend) const { return spend <= budget * (1 + 1e-9); }
};

}  // namespace assay::uplift
