#include "core/boosting/models/refresh.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/base/wording.h"
#include "core/boosting/judging/judgement.h"
#include "core/boosting/models/ranges.h"
#include "core/boosting/models/training.h"
#include "core/study/cross_fit.h"

namespace assay::boosting {
namespace {

void add_scaled(learn::Output& sum, learn::Output more, double factor) {
  sum.baseline += factor * more.baseline;
  for (learn::Tree& tree : more.trees) {
    for (double& value : tree.values) value *= factor;
    sum.trees.push_back(std::move(tree));
  }
  for (learn::LinearTerm& term : more.linear) {
    term.offset *= factor;
    term.slope *= factor;
    for (double& effect : term.effects) effect *= factor;
    sum.linear.push_back(std::move(term));
  }
}

class Corrector {
 public:
  Corrector(const Outcome& outcome, const learn::Features& features, const evaluate::Predictions& truth)
      : outcome_(outcome),
        settings_(settings_schema().read(outcome.settings)),
        features_(features),
        truth_(truth),
        offsets_(learn::raw_scores(outcome.model.ensemble, features, all_rows(truth.rows()))),
        predicted_(offsets_) {
    learn::apply_link(outcome.model.ensemble, predicted_);
  }

  const std::vector<double>& old_predictions() const { return predicted_; }

  /// The old ensemble with a correction from `rows`.
  learn::Ensemble corrected(const Rows& rows, const Progress& progress) const {
    std::vector<learn::Fit> fits;
    for (std::size_t output = 0; output < outcome_.outputs(); ++output) {
      fits.push_back(
          learn::fit(features_, newton_target(output), rows,
                     {.learners = {learn::BaseLearner::Linear, learn::BaseLearner::Stump, learn::BaseLearner::Tree},
                      .rounds = 200,
                      .patience = 15,
                      .boosters = 5,
                      .leaves = 6,
                      .min_leaf_rows = 15,
                      .monotone = monotone_directions(settings_, features_.encoding()),
                      .keep_held_out = true,
                      .seed = static_cast<std::uint64_t>(settings_.seed)},
                     progress));
    }
    const double step = std::ranges::min({0.0, 0.25, 0.5, 0.75, 1.0, 1.25}, {},
                                         [&](double length) { return held_out_error(fits, rows, length); });
    learn::Ensemble ensemble = outcome_.model.ensemble;
    for (std::size_t output = 0; output < fits.size() && step > 0; ++output) {
      add_scaled(ensemble.outputs[output], std::move(fits[output].ensemble.outputs[0]), step);
    }
    return ensemble;
  }

 private:
  /// The misses of a number. Under a link, those of one step of Newton's method, each weighted by its curvature.
  learn::Target newton_target(std::size_t output) const {
    const learn::Loss loss = outcome_.loss();
    const bool classes = evaluate::has_classes(outcome_.task);
    const bool is_linked = classes || learn::has_log_link(loss);
    learn::Target target{.loss = is_linked ? learn::Loss::Squared : loss,
                         .groups = {truth_.groups.begin(), truth_.groups.end()},
                         .quantile = outcome_.quantile,
                         .huber_delta = settings_.huber_delta};
    std::vector<double> slopes;  // of the prediction against the score
    for (std::size_t row = 0; row < truth_.rows(); ++row) {
      const double predicted = predicted_[row * outcome_.outputs() + output];
      const double actual =
          loss == learn::Loss::Softmax ? truth_.actual[row] == static_cast<double>(output) : truth_.actual[row];
      target.values.push_back(actual - predicted);
      slopes.push_back(!is_linked ? 1 : classes ? predicted * (1 - predicted) : predicted);
    }
    // A row of which the old model was sure would otherwise ask for a step without bounds.
    const double least = std::max(mean(slopes) / 5, 1e-12);
    for (std::size_t row = 0; row < slopes.size(); ++row) {
      const double slope = std::max(slopes[row], least);
      target.values[row] /= slope;
      target.weights.push_back(truth_.weight(row) * (loss == learn::Loss::Tweedie ? std::sqrt(slope) : slope));
    }
    return target;
  }

  double held_out_error(const std::vector<learn::Fit>& fits, const Rows& rows, double step) const {
    evaluate::Predictions held_out{.task = truth_.task};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      held_out.actual.push_back(truth_.actual[rows[i]]);
      held_out.weights.push_back(truth_.weight(rows[i]));
      for (std::size_t output = 0; output < fits.size(); ++output) {
        const double correction = fits[output].held_out_scores[i];
        held_out.predicted.push_back(offsets_[rows[i] * fits.size() + output] +
                                     (is_blank(correction) ? 0 : step * correction));
      }
    }
    learn::apply_link(outcome_.model.ensemble, held_out.predicted);
    const evaluate::Metric metric = judging_metric(outcome_.task, outcome_.loss());
    return evaluate::estimate_of(judge(metric, outcome_.quantile, held_out, held_out.sampling()).metrics, metric).value;
  }

  const Outcome& outcome_;
  Settings settings_;
  const learn::Features& features_;
  const evaluate::Predictions& truth_;
  std::vector<double> offsets_;
  std::vector<double> predicted_;
};

}  // namespace

RefreshTest refresh(Outcome& outcome, const Table& batch, const KnownRows& known, const Progress& progress) {
  if (outcome.task == evaluate::Task::Ranking) refuse("A model that ranks rows within lists cannot be refreshed.");
  if (known.rows.size() < fewest_rows_to_refresh) {
    refuse("A refresh needs at least {} new rows with a value for {}, and there are {}.", fewest_rows_to_refresh,
           in_quotes(outcome.target), known.rows.size());
  }
  if (learn::has_log_link(outcome.loss()) && std::ranges::min(known.truth.actual) < 0) {
    refuse("This model predicts amounts from 0 up, but {} is negative in some new rows.", in_quotes(outcome.target));
  }
  const Table table = batch.take(known.rows);
  const Rows rows = all_rows(table.rows());
  const learn::Features features(outcome.model.encoding, table, progress.silent());
  const Corrector corrector(outcome, features, known.truth);
  const std::vector<study::Split> splits = study::make_splits(
      rows, {.strata = evaluate::has_classes(outcome.task) ? known.truth.actual : std::span<const double>(),
             .groups = known.truth.groups});

  learn::Ensemble whole;
  std::vector<std::vector<double>> tested(splits.size());
  const auto test = [&](std::size_t split, const Progress& own) {
    tested[split] =
        learn::predict(corrector.corrected(splits[split].train, own.silent()), features, splits[split].test);
  };
  study::for_each_split(splits.size(), test,
                        {.stage = "Fitting correction",
                         .beside = [&](const Progress& own) { whole = corrector.corrected(rows, own.silent()); }},
                        progress);

  const evaluate::Metric metric = judging_metric(outcome.task, outcome.loss());
  evaluate::Predictions predictions = known.truth;
  predictions.predicted = corrector.old_predictions();
  const Judgement before = judge(metric, outcome.quantile, predictions, known.truth.sampling());
  predictions.predicted = study::in_row_order(rows, splits, tested);
  const Judgement after = judge(metric, outcome.quantile, predictions, known.truth.sampling());
  const Estimate gain = shortfall(metric, before, after, known.truth.sampling());
  if (gain.value > 0) {
    outcome.model.ensemble = std::move(whole);
  } else {
    predictions.predicted = corrector.old_predictions();
  }
  if (outcome.ranges) recalibrate_ranges(outcome, table, predictions);
  return {metric, evaluate::estimate_of(before.metrics, metric), evaluate::estimate_of(after.metrics, metric), gain,
          gain.value > 0};
}

}  // namespace assay::boosting
