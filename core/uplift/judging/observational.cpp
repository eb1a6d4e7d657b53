#include "core/uplift/judging/observational.h"

#include "core/base/refusal.h"
#include "core/evaluate/uncertainty.h"
#include "core/uplift/models/training.h"

namespace assay::uplift {

Overlap measure_overlap(const Training& training) {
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
  if (overlap.extreme_share > 0.5) {
    refuse_setting("ignore",
                   "The features give away the arm of {} of the rows, so those have no one like them to be compared "
                   "with. Leave out any column that describes the treatment or was measured after it, or keep only "
                   "the kinds of row that are found in both arms.",
                   in_words(overlap.extreme_share, NumberStyle::Percent));
  }
  return overlap;
}

void weight_by_propensity(Sample& sample, const Training& training) {
  const double share = training.treated_share();
  for (const Row row : sample.rows) {
    const double propensity = training.propensity(row);
    sample.weights.push_back(training.treated(row) ? share / propensity : (1 - share) / (1 - propensity));
  }
}

void adjust_outcomes(Sample& sample, Training& training) {
  const double level = mean(sample.outcomes);
  for (std::size_t place = 0; place < sample.size(); ++place)
    sample.outcomes[place] = training.adjusted_outcome(sample.rows[place]);
  const double shift = level - mean(sample.outcomes);
  for (double& outcome : sample.outcomes) outcome += shift;
  sample.binary = false;
}

Estimate doubly_robust_average(const Sample& sample, Training& training) {
  std::vector<double> effects;
  for (const Row row : sample.rows) effects.push_back(training.doubly_robust_effect(row));
  return evaluate::average(effects, {.groups = sample.clusters}).interval();
}

}  // namespace assay::uplift
