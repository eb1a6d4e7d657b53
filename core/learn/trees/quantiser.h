#pragma once

#include <span>

#include "core/learn/trees/histogram.h"
#include "core/learn/trees/node_rows.h"

namespace assay::learn {

/// How one tree's gradients and Hessians became whole numbers.
struct Quantisation {
  double gradient_unit = 1;
  double hessian_unit = 1;
  double chance_gain = 0;  ///< the squared gradient for each unit of Hessian, in quantised units
  Packed total = 0;
};

/// Fills `by_row` for the rows in the root, as finely as their sums allow. Every row gets some Hessian, so a sum is
/// zero only where there are no rows.
Quantisation quantise(std::span<const float> gradients, std::span<const float> hessians, const NodeRows& rows,
                      std::span<Packed> by_row);

}  // namespace assay::learn
