#include "core/boosting/judging/evaluation.h"

#include <algorithm>

#include "core/boosting/judging/diagnostics.h"
#include "core/boosting/judging/judgement.h"
#include "core/evaluate/chance.h"
#include "core/evaluate/inflation.h"

namespace assay::boosting {
namespace {

using evaluate::Metric;

/// What is known of the tested rows before any model has predicted them.
evaluate::Predictions truth_of(const Problem& problem, const Rows& rows) {
  evaluate::Predictions truth{.task = problem.target.task, .ranking_depth = problem.settings.ranking_depth};
  for (const Row row : rows) {
    truth.actual.push_back(problem.target.values[row]);
    if (!problem.goal.weights.empty()) truth.weights.push_back(problem.goal.weights[row]);
  }
  truth.groups = problem.queries ? study::group_codes(*problem.queries, rows) : problem.study.resampling_groups(rows);
  return truth;
}

bool beats_guessing(const Evaluation& evaluation) {
  if (evaluation.predictions.task != evaluate::Task::Binary) return evaluation.gain.low > 0;
  return evaluate::ranks_above_chance(evaluation.metrics);
}

}  // namespace

Evaluation evaluate_variants(const Problem& problem, const std::vector<Variant>& variants,
                             const std::vector<SplitPredictions>& predicted, std::span<const double> fitted,
                             const Progress& progress) {
  Evaluation evaluation{.rows = study::tested_rows(problem.splits),
                        .judging_metric = judging_metric(problem.target.task, problem.goal.loss)};
  evaluate::Predictions& predictions = evaluation.predictions = truth_of(problem, evaluation.rows);
  predictions.predicted = study::in_row_order(evaluation.rows, problem.splits, predicted.front());
  const bool cross_validated = problem.splits.size() > 1 && !problem.study.description.tests_forwards();
  evaluation.inflation = evaluate::standard_error_inflation(predictions, fitted, cross_validated);
  evaluate::Sampling sampling = evaluate::loss_sampling(predictions);
  sampling.inflation = evaluation.inflation;
  const auto judge_splits = [&](const SplitPredictions& by_split) {
    progress.check();
    predictions.predicted = study::in_row_order(evaluation.rows, problem.splits, by_split);
    return judge(evaluation.judging_metric, problem.goal.quantile, predictions, sampling);
  };

  const auto judge_constants = [&](Metric metric) {
    SplitPredictions constants;
    for (const study::Split& split : problem.splits) constants.push_back(no_skill_predictions(problem, metric, split));
    return judge_splits(constants);
  };
  std::vector<Contender> contenders{{{.name = "No skill"}, judge_constants(evaluation.judging_metric)}};
  for (auto& [metric, estimate] : contenders.front().judgement.metrics) {
    // The best guess for an absolute error is the median, whatever the model aims at.
    if (metric == Metric::Mae) estimate = evaluate::estimate_of(judge_constants(metric).metrics, metric);
  }
  evaluate::level_with_chance(contenders.front().judgement.metrics);
  // The user's own variant comes last, so that its predictions are the ones kept.
  for (std::size_t i = variants.size(); i-- > 0;) {
    contenders.push_back(
        {{.name = variants[i].name, .learners = variants[i].learners, .is_shown = i == 0}, judge_splits(predicted[i])});
  }
  const Judgement& own = contenders.back().judgement;

  evaluation.metrics = own.metrics;
  evaluation.baseline = contenders.front().judgement.metrics;
  evaluation.gain = shortfall(evaluation.judging_metric, contenders.front().judgement, own, sampling);
  evaluation.beats_guessing = beats_guessing(evaluation);
  if (problem.settings.compare) {
    evaluation.leaderboard = rank_contenders(std::move(contenders), evaluation.judging_metric, sampling);
  }
  add_diagnostics(evaluation, progress);
  return evaluation;
}

}  // namespace assay::boosting
