#pragma once

#include "core/attribution/outcome.h"

namespace assay::attribution {

struct Forecast {
  Model model = Model::Last;
  Estimate lost;
};

/// What Shapley and Markov, where they were fitted, and last touch expect to lose without the channels that are `off`.
std::vector<Forecast> forecasts_without(const Outcome& outcome, Measure measure, const std::vector<bool>& off);

/// Of the `amounts` by channel, those of the channels that are `off`.
double sum_over(std::span<const double> amounts, const std::vector<bool>& off);

}  // namespace assay::attribution
