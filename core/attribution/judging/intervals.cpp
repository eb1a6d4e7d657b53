#include "core/attribution/judging/intervals.h"

#include <algorithm>
#include <atomic>

#include "core/attribution/judging/resampling.h"
#include "core/attribution/models/rules.h"
#include "core/base/parallel.h"

namespace assay::attribution {
namespace {

/// One model's credit in one resample.
struct Replicate {
  Credit credit;
  Credit last_touch;
};

struct Range {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
};

Estimate within(const Estimate& estimate, Range range) {
  return {estimate.value, std::clamp(estimate.low, range.min, range.max),
          std::clamp(estimate.high, range.min, range.max)};
}

/// `figures` gives a number for each channel, of the `original` and of each replicate alike.
template <class Sample, class Figures>
Bounds bounds_of(const Sample& original, const std::vector<Sample>& replicates, Range range, Figures figures) {
  const std::vector<double> values = figures(original);
  std::vector<std::vector<double>> by_channel(values.size());
  for (const Sample& replicate : replicates) {
    for (std::size_t channel = 0; const double figure : figures(replicate)) by_channel[channel++].push_back(figure);
  }
  Bounds bounds;
  for (std::size_t channel = 0; channel < values.size(); ++channel) {
    const Estimate estimate =
        within(numeric::bootstrap_interval(values[channel], std::move(by_channel[channel])), range);
    bounds.low.push_back(estimate.low);
    bounds.high.push_back(estimate.high);
  }
  return bounds;
}

CreditBounds credit_bounds(const Replicate& original, const std::vector<Replicate>& replicates, Measure measure,
                           bool can_be_negative) {
  const auto amounts = [&](const Replicate& each) { return each.credit.channels[measure]; };
  const auto shares = [&](const Replicate& each) { return shares_among(each.credit.channels[measure]); };
  const auto gains = [&](const Replicate& each) {
    std::vector<double> gain = shares(each);
    std::ranges::transform(gain, shares_among(each.last_touch.channels[measure]), gain.begin(), std::minus());
    return gain;
  };
  std::vector<double> baselines;
  for (const Replicate& each : replicates) baselines.push_back(each.credit.baseline[measure]);
  return {.amount = bounds_of(original, replicates, can_be_negative ? Range() : Range{.min = 0}, amounts),
          .share = bounds_of(original, replicates, can_be_negative ? Range() : Range{0, 1}, shares),
          .gain = bounds_of(original, replicates, can_be_negative ? Range() : Range{-1, 1}, gains),
          .baseline = within(numeric::bootstrap_interval(original.credit.baseline[measure], baselines), {.min = 0})};
}

void bound_model(Model model, const std::vector<Replicate>& replicates, Outcome& outcome) {
  ModelCredit& own = *std::ranges::find(outcome.models, model, &ModelCredit::model);
  const bool can_be_negative = model == Model::Shapley && outcome.shapley && outcome.shapley->paired_skill;
  for (const Measure measure : measures) {
    own.bounds[measure] = credit_bounds({own.credit, outcome.last_touch}, replicates, measure, can_be_negative);
  }
}

struct Resample {
  Credit last_touch;
  std::optional<MarkovCredit> markov;
  std::optional<ShapleyFitting::Refit> shapley;
};

void bound_markov(const std::vector<Resample>& resamples, Outcome& outcome) {
  using Effects = ByMeasure<std::vector<double>>;
  std::vector<Replicate> replicates;
  std::vector<Effects> effects;
  for (const Resample& each : resamples) {
    if (!each.markov) continue;
    replicates.push_back({each.markov->credit, each.last_touch});
    effects.push_back(each.markov->removal_effects);
  }
  bound_model(Model::Markov, replicates, outcome);
  for (const Measure measure : measures) {
    outcome.markov->removal_bounds[measure] =
        bounds_of(outcome.markov->removal_effects, effects, {0, 1}, [&](const Effects& each) { return each[measure]; });
  }
}

void bound_shapley(const std::vector<Resample>& resamples, Outcome& outcome) {
  std::vector<Replicate> replicates;
  for (const Resample& each : resamples) {
    if (!each.shapley) continue;
    replicates.push_back({each.shapley->credit, each.last_touch});
    if (outcome.shapley && std::ssize(outcome.shapley->resampled) < numeric::resamples_for_percentiles) {
      outcome.shapley->resampled.push_back(each.shapley->response);
    }
  }
  bound_model(Model::Shapley, replicates, outcome);
}

}  // namespace

void add_intervals(const Journeys& journeys, const MarkovFitting* markov, const ShapleyFitting* shapley, int seed,
                   Outcome& outcome, const Progress& progress) {
  const bool shapley_is_equal = !shapley && outcome.find(Model::Shapley);
  std::vector<Resample> resamples(static_cast<std::size_t>(outcome.resamples));
  std::atomic<int> done = 0;
  const auto refit = [&](std::size_t i) {
    const TotalsList tallies = resampled_totals(journeys, {seed, i});
    Resample& own = resamples[i];
    own.last_touch = last_touch_credit(journeys.paths, tallies, journeys.channels.size());
    if (markov && sum_of(tallies).journeys() > 0) own.markov = markov->refit(tallies, progress);
    if (shapley) own.shapley = shapley->refit(tallies, progress);
    if (shapley_is_equal) {
      own.shapley = ShapleyFitting::Refit{.credit = equal_credit(journeys.paths, tallies, journeys.channels.size())};
    }
    progress.report(static_cast<double>(++done) / outcome.resamples);
  };
  // A huge chain keeps the threads busy by itself, and there is no memory for one on each.
  const bool is_huge = markov && solvers_that_fit(outcome.markov->chain) < thread_count();
  parallel_blocks(resamples.size(), is_huge ? resamples.size() : 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) refit(i);
  });
  if (markov) bound_markov(resamples, outcome);
  if (outcome.find(Model::Shapley)) bound_shapley(resamples, outcome);
}

}  // namespace assay::attribution
