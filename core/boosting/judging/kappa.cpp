// Cohen's kappa (Cohen 1960).

#include "core/boosting/judging/kappa.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace assay::boosting {

Estimate cohens_kappa(std::span<const double> matrix, double rows) {
  const auto size = static_cast<std::size_t>(std::lround(std::sqrt(matrix.size())));
  const double total = std::accumulate(matrix.begin(), matrix.end(), 0.0);
  std::vector<double> actual(size);
  std::vector<double> predicted(size);
  double agreement = 0;
  for (std::size_t cell = 0; cell < matrix.size(); ++cell) {
    actual[cell / size] += matrix[cell] / total;
    predicted[cell % size] += matrix[cell] / total;
    if (cell / size == cell % size) agreement += matrix[cell] / total;
  }
  const double by_chance = std::inner_product(actual.begin(), actual.end(), predicted.begin(), 0.0);
  if (!(by_chance < 1)) return {};
  constexpr double rounding = 1e-12;
  const double kappa = std::abs(agreement - by_chance) < rounding ? 0 : (agreement - by_chance) / (1 - by_chance);

  const double mean_influence = agreement - 2 * (1 - kappa) * by_chance;
  // An empty cell is no proof of an impossible one, so each of four cells counts as at least one row.
  const double least_share = 4 / (static_cast<double>(matrix.size()) * rows);
  double spread = 0;
  for (std::size_t cell = 0; cell < matrix.size(); ++cell) {
    const double influence =
        (cell / size == cell % size ? 1 : 0) - (1 - kappa) * (predicted[cell / size] + actual[cell % size]);
    spread += std::max(matrix[cell] / total, least_share) * std::pow(influence - mean_influence, 2);
  }

  const Estimate estimate = normal_interval(kappa, std::sqrt(spread / rows) / (1 - by_chance));
  return {kappa, std::max(-1.0, estimate.low), std::min(1.0, estimate.high)};
}

}  // namespace assay::boosting
