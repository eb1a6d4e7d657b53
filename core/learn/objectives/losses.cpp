#include "core/learn/objectives/losses.h"

#include <array>
#include <cmath>

#include "core/base/vectorised.h"
#include "core/learn/numeric/dense.h"
#include "core/learn/numeric/vector_math.h"

namespace assay::learn {
namespace {

using BatchFloats = std::array<float, batch_rows>;

struct Slopes {
  float gradient = 0;
  float hessian = 0;
};

[[gnu::always_inline]] inline float larger_of(float a, float b) { return a > b ? a : b; }

[[gnu::always_inline]] inline void find_highest(const Batch& batch, BatchFloats& highest) {
  std::copy_n(batch.scores, batch.rows, highest.begin());
  for (std::size_t output = 1; output < batch.outputs; ++output) {
    const float* scores = batch.scores + output * batch.stride;
    for (std::size_t i = 0; i < batch.rows; ++i) highest[i] = larger_of(highest[i], scores[i]);
  }
}

ASSAY_VECTORISED void softmax_losses(const Batch& batch, BatchFloats& losses) {
  BatchFloats highest;
  find_highest(batch, highest);
  std::fill_n(losses.begin(), batch.rows, 0);
  for (std::size_t output = 0; output < batch.outputs; ++output) {
    const float* scores = batch.scores + output * batch.stride;
    for (std::size_t i = 0; i < batch.rows; ++i) losses[i] += fast_exp(scores[i] - highest[i]);
  }
  for (std::size_t i = 0; i < batch.rows; ++i) losses[i] = fast_log(losses[i]);
  for (std::size_t i = 0; i < batch.rows; ++i) {
    losses[i] += highest[i] - batch.scores[static_cast<std::size_t>(batch.targets[i]) * batch.stride + i];
  }
}

template <class RowLoss>
[[gnu::always_inline]] inline void each_loss(const Batch& batch, BatchFloats& losses, RowLoss row_loss) {
  for (std::size_t i = 0; i < batch.rows; ++i) losses[i] = row_loss(batch.targets[i], batch.scores[i]);
}

template <class RowSlopes>
[[gnu::always_inline]] inline void each_slope(const Batch& batch, float* __restrict gradients,
                                              float* __restrict hessians, RowSlopes row_slopes) {
  for (std::size_t i = 0; i < batch.rows; ++i) {
    const Slopes slopes = row_slopes(batch.targets[i], batch.scores[i]);
    gradients[i] = batch.weights[i] * slopes.gradient;
    hessians[i] = batch.weights[i] * slopes.hessian;
  }
}

ASSAY_VECTORISED void softmax_derivatives(const Batch& batch, float* __restrict gradients, float* __restrict hessians) {
  BatchFloats highest;
  find_highest(batch, highest);
  BatchFloats totals{};
  for (std::size_t output = 0; output < batch.outputs; ++output) {
    const std::size_t first = output * batch.stride;
    // The gradients hold the exponentials until their totals are known.
    for (std::size_t i = 0; i < batch.rows; ++i)
      totals[i] += gradients[first + i] = fast_exp(batch.scores[first + i] - highest[i]);
  }
  for (std::size_t output = 0; output < batch.outputs; ++output) {
    const std::size_t first = output * batch.stride;
    const auto label = static_cast<float>(output);
    for (std::size_t i = 0; i < batch.rows; ++i) {
      const float chance = gradients[first + i] / totals[i];
      gradients[first + i] = batch.weights[i] * (chance - (batch.targets[i] == label ? 1.F : 0.F));
      hessians[first + i] = batch.weights[i] * chance * (1 - chance);
    }
  }
}

}  // namespace

ASSAY_VECTORISED double batch_loss(const LossShape& shape, const Batch& batch) {
  const float quantile = shape.quantile;
  const float delta = shape.delta;
  BatchFloats losses;
  if (shape.loss == Loss::Squared) {
    each_loss(batch, losses, [](float y, float score) { return (score - y) * (score - y) / 2; });
  } else if (shape.loss == Loss::Huber) {
    each_loss(batch, losses, [delta](float y, float score) {
      const float miss = std::abs(score - y);
      return miss < delta ? miss * miss / 2 : delta * (miss - delta / 2);
    });
  } else if (shape.loss == Loss::Poisson) {
    each_loss(batch, losses,
              [](float y, float score) { return fast_exp(score) - y + y * (fast_log(y + 1e-30F) - score); });
  } else if (shape.loss == Loss::Tweedie) {
    // Half the deviance at power 1.5, a Poisson number of gamma amounts (Yang, Qian and Zou 2018).
    each_loss(batch, losses, [](float y, float score) {
      const float root = fast_exp(score / 2);
      return 2 * (root + y / root) - 4 * std::sqrt(y);
    });
  } else if (shape.loss == Loss::Logistic) {
    each_loss(batch, losses, [](float y, float score) {
      return larger_of(score, 0) - y * score + fast_log(1 + fast_exp(-std::abs(score)));
    });
  } else if (shape.loss == Loss::Softmax) {
    softmax_losses(batch, losses);
  } else {
    each_loss(batch, losses,
              [quantile](float y, float score) { return (score - y) * (score > y ? 1 - quantile : -quantile); });
  }
  return dot(losses.data(), batch.weights, batch.rows);
}

ASSAY_VECTORISED void batch_derivatives(const LossShape& shape, const Batch& batch, float* gradients, float* hessians) {
  const float quantile = shape.quantile;
  const float delta = shape.delta;
  if (shape.loss == Loss::Squared) {
    each_slope(batch, gradients, hessians, [](float y, float score) { return Slopes{score - y, 1}; });
  } else if (shape.loss == Loss::Huber) {
    each_slope(batch, gradients, hessians, [delta](float y, float score) {
      const float curvature = delta / larger_of(std::abs(score - y), delta);
      return Slopes{curvature * (score - y), curvature};
    });
  } else if (shape.loss == Loss::Poisson) {
    each_slope(batch, gradients, hessians, [](float y, float score) {
      const float mean = fast_exp(score);
      return Slopes{mean - y, (mean + larger_of(mean, y)) / 2};
    });
  } else if (shape.loss == Loss::Tweedie) {
    each_slope(batch, gradients, hessians, [](float y, float score) {
      const float root = fast_exp(score / 2);
      return Slopes{root - y / root, (root + y / root) / 2};
    });
  } else if (shape.loss == Loss::Logistic) {
    each_slope(batch, gradients, hessians, [](float y, float score) {
      const float chance = 1 / (1 + fast_exp(-score));
      return Slopes{chance - y, chance * (1 - chance)};
    });
  } else if (shape.loss == Loss::Softmax) {
    softmax_derivatives(batch, gradients, hessians);
  } else {
    each_slope(batch, gradients, hessians, [quantile, delta](float y, float score) {
      const float slope = score > y ? 1 - quantile : -quantile;
      return Slopes{score == y ? 0 : slope, std::abs(slope) / larger_of(std::abs(score - y), delta)};
    });
  }
}

}  // namespace assay::learn
