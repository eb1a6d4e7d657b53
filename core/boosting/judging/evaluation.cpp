#include "core/boosting/judging/evaluation.h"

#include <algorithm>

#include "core/boosting/judging/diagnostics.h"
#include "core/boosting/judging/judgement.h"
#include "core/evaluate/chance.h"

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

std::vector<double> in_row_order(const Problem& problem, const Rows& rows, const SplitPredictions& by_split) {
  const std::size_t width = by_split.front().size() / problem.splits.front().test.size();
  std::vector<double> merged(rows.size() * width);
  for (std::size_t split = 0; split < by_split.size(); ++split) {
    const Rows& test = problem.splits[split].test;
    std::size_t place = 0;
    for (std::size_t i = 0; i < test.size(); ++i) {
      while (rows[place] != test[i]) ++place;
      std::copy_n(by_split[split].data() + i * width, width, merged.data() + place * width);
    }
  }
  return merged;
}

bool beats_guessing(const Evaluation& evaluation) {
  if (evaluation.predictions.task != evaluate::Task::Binary) return evaluation.gain.low > 0;
  return evaluate::ranks_above_chance(evaluation.metrics);
}

struct Contender {
  Standing standing;
  Judgement judgement;
};

std::vector<Standing> rank_contenders(std::vector<Contender> contenders, Metric metric, evaluate::Sampling sampling) {
  sampling.widening *= evaluate::widening_for_tries(contenders.size() - 1);
  std::ranges::stable_sort(contenders, {}, [&](const Contender& contender) {
    const double value = evaluate::estimate_of(contender.judgement.metrics, metric).value;
    return metric == Metric::Ndcg ? -value : value;
  });
  std::vector<Standing> standings;
  for (const Contender& contender : contenders) {
    Standing standing = contender.standing;
    standing.metrics = contender.judgement.metrics;
    if (!standings.empty()) {
      standing.shortfall = shortfall(metric, contender.judgement, contenders.front().judgement, sampling);
    }
    standings.push_back(std::move(standing));
  }
  return standings;
}

}  // namespace

Evaluation evaluate_variants(const Problem& problem, const std::vector<Variant>& variants,
                             const std::vector<SplitPredictions>& predicted, const Progress& progress) {
  Evaluation evaluation{.rows = study::tested_rows(problem.splits),
                        .judging_metric = judging_metric(problem),
                        .widening = problem.splits.size() > 1 ? evaluate::shared_luck : 1};
  evaluate::Predictions& predictions = evaluation.predictions = truth_of(problem, evaluation.rows);
  evaluate::Sampling sampling = evaluate::loss_sampling(predictions);
  sampling.widening = evaluation.widening;
  const auto judge_splits = [&](const SplitPredictions& by_split) {
    progress.check();
    predictions.predicted = in_row_order(problem, evaluation.rows, by_split);
    return judge(problem, predictions, sampling);
  };

  SplitPredictions constants;
  for (const study::Split& split : problem.splits) constants.push_back(no_skill_predictions(problem, split));
  std::vector<Contender> contenders{{{.name = "No skill"}, judge_splits(constants)}};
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
