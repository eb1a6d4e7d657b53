#pragma once

#include <cstddef>

#include "core/learn/target.h"

/// The losses that treat each row alone, for a batch of rows.
namespace assay::learn {

inline constexpr std::size_t batch_rows = 1'024;

/// Up to `batch_rows` rows. With several outputs, each one's scores and derivatives are `stride` after the last one's.
struct Batch {
  const float* targets = nullptr;
  const float* weights = nullptr;
  const float* scores = nullptr;
  std::size_t rows = 0;
  std::size_t outputs = 1;
  std::size_t stride = 0;
};

struct LossShape {
  Loss loss = Loss::Squared;
  float quantile = 0.5F;  ///< for the absolute loss too, which is the median's
  float delta = 1;        ///< Huber's; for a quantile, the size of a typical residual
};

/// The weighted sum of the rows' losses.
double batch_loss(const LossShape& shape, const Batch& batch);

/// Weighted gradients, and Hessians. Where a loss's own Hessian is zero or would let a step run away, a curvature
/// that bounds the loss stands in for it.
void batch_derivatives(const LossShape& shape, const Batch& batch, float* gradients, float* hessians);

}  // namespace assay::learn
