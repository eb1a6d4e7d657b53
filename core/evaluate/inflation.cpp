#include "core/evaluate/inflation.h"

#include <algorithm>
#include <cmath>

namespace assay::evaluate {
namespace {

// These were set on simulated tables, and the benchmark boosting_coverage checks them on others.
constexpr double learning_per_optimism = 1.0 / 12;
constexpr double instability_per_optimism = 0.4;  // of log loss; of squared error it is twice the error
constexpr double cases_of_fitting_noise = 12;

/// The independent rows or groups, or for classes those that hold a row outside the commonest.
double independent_cases(const Predictions& tested, std::size_t units) {
  if (!has_classes(tested.task)) return static_cast<double>(units);
  std::vector<std::size_t> counts(std::max<std::size_t>(tested.width(), 2));
  for (const double actual : tested.actual) ++counts[static_cast<std::size_t>(actual)];
  const auto commonest = static_cast<double>(std::ranges::max_element(counts) - counts.begin());
  std::vector<bool> holds_one(tested.rows());
  for (std::size_t row = 0; row < tested.rows(); ++row) {
    if (tested.actual[row] != commonest)
      holds_one[tested.groups.empty() ? row : static_cast<std::size_t>(tested.groups[row])] = true;
  }
  return static_cast<double>(std::ranges::count(holds_one, true));
}

}  // namespace

double standard_error_inflation(const Predictions& tested, std::span<const double> fitted, bool cross_validated) {
  const Sampling sampling = loss_sampling(tested);
  const Average loss = average(row_losses(tested), sampling);
  // The final model differs from the tested ones by the luck of fitting, which few cases leave large.
  double variance = 1 + cases_of_fitting_noise / std::max(independent_cases(tested, loss.units), 2.0);
  if (!(loss.standard_error > 0)) return std::sqrt(variance);

  // A model's optimism on its own rows measures how much it depends on them (Efron 2004). In standard errors:
  Predictions own = tested;
  own.predicted.assign(fitted.begin(), fitted.end());
  const double optimism = std::max(loss.value - average(row_losses(own), sampling).value, 0.0) / loss.standard_error;
  // The more it does, the more it gains from the rows that the tested models lacked.
  variance += std::pow(learning_per_optimism * optimism, 2);
  if (cross_validated) {
    // A chance likeness of two rows counts twice, as each is predicted from the other: at most the variance again.
    const double per_loss =
        (has_classes(tested.task) ? instability_per_optimism : 2 * loss.value) / loss.standard_error;
    variance += std::min(1.0, optimism * per_loss / static_cast<double>(loss.units));
  }
  return std::sqrt(variance);
}

}  // namespace assay::evaluate
