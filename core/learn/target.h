#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace assay::learn {

enum class Loss { Squared, Absolute, Huber, Quantile, Poisson, Logistic, Softmax, LambdaMart, Tweedie };

/// Whether a model's score is the logarithm of the mean.
inline bool has_log_link(Loss loss) { return loss == Loss::Poisson || loss == Loss::Tweedie; }

/// What to predict. Each list is empty or has an entry for every row of the Features; only the fitted rows are read.
struct Target {
  Loss loss = Loss::Squared;

  /// Never blank in a fitted row. Logistic: 0 or 1. Softmax: the class, from 0. LambdaMART, and with a log link: not
  /// negative.
  std::vector<double> values;
  std::size_t classes = 0;             ///< for softmax
  std::vector<double> weights;         ///< finite and not negative
  std::vector<std::uint32_t> queries;  ///< needed for LambdaMART: rows that share a value are ranked together
  std::vector<std::uint32_t> groups;   ///< rows that share a value stay on one side of the booster's inner folds
  bool never_negative = false;         ///< then no prediction is either
  double quantile = 0.5;
  std::optional<double> huber_delta;  ///< in the target's units; by default its median absolute deviation
};

}  // namespace assay::learn
