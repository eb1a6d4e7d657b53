#pragma once

#include <functional>

#include "core/boosting/models/training.h"

/// Models fitted on the training rows of a problem's splits.
namespace assay::boosting {

using Job = std::function<void(const Progress&)>;

/// Runs several jobs at a time where memory allows, for one fit seldom keeps every core busy. The first of each wave
/// speaks for it.
void run_in_waves(const Problem& problem, const std::vector<Job>& jobs, const std::string& doing,
                  const Progress& progress);

/// Where features were selected on this table, each split selects again from its own training rows.
std::vector<Names> features_by_split(const Problem& problem, const Progress& progress);

/// For the split's tested rows.
std::vector<double> predict_split(const Problem& problem, const Variant& variant, const Names& names,
                                  const study::Split& split, const Progress& progress);

}  // namespace assay::boosting
