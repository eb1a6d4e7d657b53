#include "core/boosting/judging/judgement.h"

#include <algorithm>

#include "core/boosting/judging/distribution.h"
#include "core/evaluate/chance.h"

namespace assay::boosting {
namespace {

using evaluate::Metric;

double row_loss(Metric metric, double quantile, double actual, double predicted) {
  const double miss = actual - predicted;
  if (metric == Metric::Mae) return std::abs(miss);
  if (metric == Metric::Pinball) return miss * (miss > 0 ? quantile : quantile - 1);
  constexpr double least_mean = 1e-15;
  if (metric == Metric::TweedieDeviance) {
    const double root = std::sqrt(std::max(predicted, least_mean));
    return 4 * std::pow(std::sqrt(actual) - root, 2) / root;
  }
  return 2 * ((actual > 0 ? actual * std::log(actual / std::max(predicted, least_mean)) : 0) - miss);
}

double training_quantile(const learn::Target& goal, const Rows& rows, double share) {
  std::vector<double> values;
  std::vector<double> weights;
  for (const Row row : rows) {
    values.push_back(goal.values[row]);
    if (!goal.weights.empty()) weights.push_back(goal.weights[row]);
  }
  return Distribution(values, {.weights = weights}).quantile(share);
}

/// The mean is best for most losses, but a quantile for those that count a miss by its size.
std::vector<double> best_constant(const Problem& problem, Metric metric, const Rows& rows) {
  if (metric == Metric::Mae) return {training_quantile(problem.goal, rows, 0.5)};
  if (metric == Metric::Pinball) return {training_quantile(problem.goal, rows, problem.goal.quantile)};
  return evaluate::no_skill_prediction(problem.target, rows, problem.goal.weights);
}

}  // namespace

Metric judging_metric(evaluate::Task task, learn::Loss loss) {
  switch (loss) {
    case learn::Loss::Absolute:
    case learn::Loss::Huber:
      return Metric::Mae;
    case learn::Loss::Quantile:
      return Metric::Pinball;
    case learn::Loss::Poisson:
      return Metric::Deviance;
    case learn::Loss::Tweedie:
      return Metric::TweedieDeviance;
    default:
      return evaluate::loss_metric(task);
  }
}

Judgement judge(Metric metric, double quantile, const evaluate::Predictions& predictions,
                const evaluate::Sampling& sampling) {
  Judgement judgement{evaluate::measure(predictions, sampling.inflation), evaluate::row_losses(predictions)};
  if (metric == evaluate::loss_metric(predictions.task)) return judgement;
  for (std::size_t row = 0; row < predictions.rows(); ++row) {
    judgement.losses[row] = row_loss(metric, quantile, predictions.actual[row], predictions.predicted[row]);
  }
  std::erase_if(judgement.metrics, [&](const evaluate::Measurement& other) { return other.metric == metric; });
  judgement.metrics.insert(judgement.metrics.begin(),
                           {metric, evaluate::average(judgement.losses, sampling).positive_interval()});
  return judgement;
}

std::vector<double> no_skill_predictions(const Problem& problem, Metric metric, const study::Split& split) {
  const std::vector<double> constant = best_constant(problem, metric, split.train);
  std::vector<double> predictions;
  for (std::size_t i = 0; i < split.test.size(); ++i) append(predictions, constant);
  return predictions;
}

Estimate shortfall(Metric metric, const Judgement& judged, const Judgement& other, const evaluate::Sampling& sampling) {
  const evaluate::Average difference = evaluate::paired_difference(judged.losses, other.losses, sampling);
  const double half_width = difference.half_width();
  // a² - b² = (a - b)(a + b) turns a difference of mean squares into one of their roots.
  const double roots =
      evaluate::estimate_of(judged.metrics, metric).value + evaluate::estimate_of(other.metrics, metric).value;
  const double unit = metric == Metric::Rmse && roots > 0 ? roots : 1;
  return {difference.value / unit, (difference.value - half_width) / unit, (difference.value + half_width) / unit};
}

std::vector<Standing> rank_contenders(std::vector<Contender> contenders, Metric metric, evaluate::Sampling sampling) {
  sampling.inflation *= evaluate::bonferroni_factor(contenders.size() - 1);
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

}  // namespace assay::boosting
