#pragma once

#include <span>

#include "core/evaluate/metrics.h"

namespace assay::evaluate {

/// What standard errors are multiplied by, so that an interval holds the quality of the final model. Those of the
/// tested rows alone are too small (Bates, Hastie and Tibshirani 2021). `fitted` is the final model's predictions of
/// the same rows, which it learned from. They are `cross_validated` if each also trained the models of the others.
double standard_error_inflation(const Predictions& tested, std::span<const double> fitted, bool cross_validated);

}  // namespace assay::evaluate
