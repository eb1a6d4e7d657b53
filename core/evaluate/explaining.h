#pragma once

#include <functional>

#include "core/evaluate/uncertainty.h"
#include "core/learn/predictor.h"

/// The contributions of any Predictor, as findings and exports need them.
namespace assay::evaluate {

/// Each column's mean absolute contribution, over the rows and outputs. `weights` is empty, or has one for each row.
std::vector<Estimate> importances_of(const learn::Contributions& contributions, std::span<const double> weights = {});

/// What the columns of contributions are called: `prefix`_FEATURE for each feature.
struct ContributionNames {
  std::string baseline = "baseline";
  std::string prefix = "contribution";
};

using Explainer = std::function<learn::Contributions(std::span<const Row> rows)>;

/// For every row of `features`. `outputs` is empty, or says which output to explain in each row.
std::vector<Column> contribution_columns(const Explainer& explain, const learn::Features& features,
                                         std::span<const Code> outputs, const ContributionNames& naming,
                                         const Progress& progress);

std::vector<Column> contribution_columns(const learn::Predictor auto& model, const learn::Features& features,
                                         std::span<const Code> outputs, const ContributionNames& naming,
                                         const Progress& progress) {
  const auto explain = [&](std::span<const Row> rows) { return model.explain(features, rows, progress.silent()); };
  return contribution_columns(explain, features, outputs, naming, progress);
}

}  // namespace assay::evaluate
