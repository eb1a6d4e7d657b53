#include "core/uplift/judging/average_effect.h"

#include <array>

#include "core/uplift/judging/effect.h"
#include "core/uplift/judging/strata.h"
#include "core/uplift/models/training.h"

namespace assay::uplift {
namespace {

/// Of the outcomes on `expected`, which is by place, within the arms.
double slope_within_arms(const Sample& sample, std::span<const double> expected) {
  std::array<double, 2> weights = {};
  std::array<double, 2> centres = {};
  for (std::size_t place = 0; place < sample.size(); ++place) {
    weights[sample.treated[place]] += sample.weight(place);
    centres[sample.treated[place]] += sample.weight(place) * expected[place];
  }
  const double level = mean(sample.outcomes);
  double products = 0;
  double squares = 0;
  for (std::size_t place = 0; place < sample.size(); ++place) {
    const double departure = expected[place] - centres[sample.treated[place]] / weights[sample.treated[place]];
    products += sample.weight(place) * departure * (sample.outcomes[place] - level);
    squares += sample.weight(place) * departure * departure;
  }
  // A model of noise is a little worse than none on rows that it has not seen, which is nothing to build on.
  return products > 0 ? products / squares : 0;
}

}  // namespace

Sample weighted_by_design(Sample sample, const Training& training) {
  const Experiment& experiment = training.experiment();
  if (experiment.observational || experiment.is_stratified()) weight_by_propensity(sample, training);
  return sample;
}

Sample levelled_by_design(Sample sample, Training& training) {
  if (training.experiment().observational) adjust_outcomes(sample, training);
  if (training.experiment().is_stratified()) remove_stratum_levels(sample, training.experiment());
  return sample;
}

Estimate average_effect(const Sample& sample, Training& training, Population population) {
  if (training.experiment().observational) return doubly_robust_average(sample, training, population);
  return effect_in(levelled_by_design(weighted_by_design(sample, training), training)).effect;
}

Estimate adjusted_effect(const Sample& sample, Training& training) {
  Sample residuals = weighted_by_design(sample, training);
  std::vector<double> expected;
  for (const Row row : sample.rows) expected.push_back(training.response().values[row]);
  if (const double slope = slope_within_arms(residuals, expected); slope > 0) {
    for (std::size_t place = 0; place < sample.size(); ++place) residuals.outcomes[place] -= slope * expected[place];
    residuals.binary = false;
  }
  return effect_in(levelled_by_design(std::move(residuals), training)).effect;
}

}  // namespace assay::uplift
