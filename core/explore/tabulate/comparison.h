#pragma once

#include <span>
#include <vector>

#include "core/base/statistics.h"
#include "core/explore/tabulate/moments.h"

/// Whether groups differ by more than chance, and by how much. The `design_effect` is how many rows count as one.
namespace assay::explore {

struct Comparison {
  double p_value = blank;   ///< blank where there are too few rows or groups
  double strength = blank;  ///< from 0 to 1, less what chance alone would give

  bool is_tested() const { return !is_blank(p_value); }
  bool is_beyond_chance() const { return p_value < 0.05; }
};

/// Pearson's test and Cramér's V, of `counts` in lines of `width`. Classes too rare for the test are pooled.
Comparison compare_counts(std::span<const double> counts, std::size_t width, double design_effect = 1);

/// Brown and Forsythe's test, which lets the spreads differ, and the correlation ratio.
Comparison compare_means(std::vector<Moments> groups, double design_effect = 1);

}  // namespace assay::explore
