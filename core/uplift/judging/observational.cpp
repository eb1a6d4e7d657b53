#include "core/uplift/judging/observational.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/refusal.h"
#include "core/evaluate/uncertainty.h"
#include "core/uplift/models/training.h"

namespace assay::uplift {
namespace {

/// The rows whose average effect can be measured most precisely (Crump, Hotz, Imbens and Mitnik 2009).
Rows comparable_rows(const Training& training) {
  const auto spread = [&](Row row) { return training.fitted_propensity(row) * (1 - training.fitted_propensity(row)); };
  Rows rows = training.rows();
  std::ranges::stable_sort(rows, std::greater(), spread);
  std::size_t kept = 0;
  for (double variances = 0; kept < rows.size(); ++kept) {
    if (static_cast<double>(kept) > 2 * variances * spread(rows[kept])) break;
    variances += 1 / spread(rows[kept]);
  }
  rows.resize(kept);
  std::ranges::sort(rows);
  return rows;
}

void require_counterparts(const Training& training, const Rows& comparable) {
  std::array<std::size_t, 2> counts = {};
  for (const Row row : comparable) counts[training.treated(row)] += !training.is_extreme(row);
  const double smaller_arm = training.smaller_share() * static_cast<double>(training.rows().size());
  if (std::ranges::min(counts) >= std::max(smallest_arm, static_cast<std::size_t>(0.02 * smaller_arm))) return;
  refuse_setting("ignore",
                 "The features give away the arm of nearly every row, so there is no one like it to compare it with. "
                 "Leave out any column that describes the treatment or was measured after it.");
}

std::vector<Imbalance> traits_of(Sample sample, const Overlap& overlap, const Training& training) {
  constexpr std::size_t most_traits = 3;
  constexpr double marked = 0.25;
  if (overlap.population == Population::Overlap) {
    for (std::size_t place = 0; place < sample.size(); ++place)
      sample.treated[place] = std::ranges::binary_search(overlap.comparable, sample.rows[place]);
  }
  const Experiment& experiment = training.experiment();
  std::vector<Imbalance> traits =
      measure_balance(experiment.table, experiment.study.screening.features, sample, training.progress());
  std::erase_if(traits, [](const Imbalance& trait) { return std::abs(trait.difference) < marked; });
  traits.resize(std::min(traits.size(), most_traits));
  return traits;
}

/// Each average effect is a ratio of two sums over the rows.
struct Fraction {
  double above = 0;
  double below = 0;
};

Fraction part_in_effect(Row row, Training& training, Population population) {
  if (population == Population::Everyone) return {training.doubly_robust_effect(row), 1};
  if (population == Population::Overlap) return {training.residuals().products[row], training.residuals().weights[row]};
  const double gain = training.outcome(row) - training.response_in(false).values[row];
  if (training.treated(row)) return {gain, 1};
  // Only a propensity near 1 needs holding back, for one near 0 gives no weight.
  const double propensity = std::min(training.fitted_propensity(row), training.propensity(row));
  return {-gain * propensity / (1 - propensity), 0};
}

}  // namespace

/// A row has few counterparts in an arm if each would have to stand for ten times the usual number of people.
Population population_of(const Training& training) {
  constexpr double scarce = 0.1;
  const double share = training.treated_share();
  double lacking = 0;
  double treated_lacking_controls = 0;
  for (const Row row : training.rows()) {
    const double propensity = training.fitted_propensity(row);
    const bool lacks_controls = 1 - propensity < scarce * (1 - share);
    lacking += lacks_controls || propensity < scarce * share;
    treated_lacking_controls += lacks_controls && training.treated(row);
  }
  const auto rows = static_cast<double>(training.rows().size());
  if (lacking <= 0.05 * rows) return Population::Everyone;
  return treated_lacking_controls <= 0.1 * share * rows ? Population::Treated : Population::Overlap;
}

Overlap measure_overlap(const Sample& sample, const Training& training) {
  Overlap overlap{std::vector<double>(overlap_bins), std::vector<double>(overlap_bins)};
  const auto rows = static_cast<double>(training.rows().size());
  for (const Row row : training.rows()) {
    const auto bin = std::min(static_cast<std::size_t>(training.propensity(row) * overlap_bins), overlap_bins - 1);
    if (training.treated(row)) {
      overlap.treated[bin] += 1 / (rows * training.treated_share());
    } else {
      overlap.control[bin] += 1 / (rows * (1 - training.treated_share()));
    }
    overlap.extreme_share += training.is_extreme(row) / rows;
  }
  overlap.population = population_of(training);
  if (overlap.population == Population::Everyone) return overlap;
  overlap.comparable = comparable_rows(training);
  require_counterparts(training, overlap.comparable);
  overlap.traits = traits_of(sample, overlap, training);
  return overlap;
}

void weight_by_propensity(Sample& sample, const Training& training) {
  for (const Row row : sample.rows) sample.weights.push_back(training.weight(row));
}

void adjust_outcomes(Sample& sample, Training& training) {
  const double level = mean(sample.outcomes);
  for (std::size_t place = 0; place < sample.size(); ++place)
    sample.outcomes[place] = training.adjusted_outcome(sample.rows[place]);
  const double shift = level - mean(sample.outcomes);
  for (double& outcome : sample.outcomes) outcome += shift;
  sample.binary = false;
}

Estimate doubly_robust_average(const Sample& sample, Training& training, Population population) {
  std::vector<Fraction> parts;
  for (const Row row : sample.rows) parts.push_back(part_in_effect(row, training, population));
  Fraction sum;
  for (const Fraction& part : parts) sum = {sum.above + part.above, sum.below + part.below};
  const double effect = sum.above / sum.below;
  const double mean_below = sum.below / static_cast<double>(parts.size());
  std::vector<double> influences;
  for (const Fraction& part : parts) influences.push_back(effect + (part.above - effect * part.below) / mean_below);
  return evaluate::average(influences, {.groups = sample.clusters}).interval();
}

}  // namespace assay::uplift
