#include "core/uplift/judging/out_of_fold.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/learn/sampling.h"
#include "core/study/cross_fit.h"
#include "core/uplift/models/learners.h"

namespace assay::uplift {
namespace {

constexpr std::size_t probe_rows = 1'000;

using FoldScores = study::OutOfFold<Scorer>;

void add_share(std::vector<std::vector<double>>& sums, const std::vector<std::vector<double>>& values, double share) {
  sums.resize(values.size());
  for (std::size_t fold = 0; fold < values.size(); ++fold) {
    sums[fold].resize(values[fold].size());
    for (std::size_t i = 0; i < values[fold].size(); ++i) sums[fold][i] += share * values[fold][i];
  }
}

FoldScores average_of(std::span<const FoldScores> models) {
  FoldScores average;
  for (const FoldScores& model : models) {
    add_share(average.tested, model.tested, 1 / static_cast<double>(models.size()));
    add_share(average.probed, model.probed, 1 / static_cast<double>(models.size()));
  }
  return average;
}

/// A fold whose own effect is high leaves its model a low one to learn. So that rows are not ranked by their fold,
/// every fold's model is shifted to the same mean.
OutOfFold pooled(Method method, const FoldScores& model, std::span<const study::Split> folds, std::size_t table_rows) {
  std::vector<double> means;
  for (const std::vector<double>& scores : model.probed) means.push_back(mean(scores));
  OutOfFold pool{method, std::vector<float>(table_rows, static_cast<float>(blank)), jackknife_inflation(model.probed)};
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const double shift = mean(means) - means[fold];
    const Rows& rows = folds[fold].test;
    for (std::size_t i = 0; i < rows.size(); ++i)
      pool.scores[rows[i]] = static_cast<float>(model.tested[fold][i] + shift);
  }
  return pool;
}

}  // namespace

Folds make_folds(const Experiment& experiment, const Settings& settings, std::vector<study::Split> splits,
                 const Progress& progress) {
  std::vector<Names> features(splits.size());
  parallel_for(splits.size(), [&](std::size_t i) {
    features[i] = settings.selector->reselect(experiment.table, experiment.study.screening.features, splits[i].train,
                                              experiment.study, progress.silent());
  });
  return {std::move(splits), std::move(features)};
}

std::vector<OutOfFold> score_out_of_fold(const Experiment& experiment, const learn::Features& features, ArmIndex arm,
                                         const Folds& folds, const Settings& settings, const Progress& progress) {
  const std::vector<Method> methods = methods_to_fit(settings);
  const study::Learner<Scorer> learner = [&](const Rows& rows, std::size_t fold, const Progress& own) {
    Training training(experiment, features, arm, rows, own);
    const auto selected = folds.features[fold] == experiment.study.screening.features
                              ? study::borrowed(features)
                              : std::make_shared<const learn::Features>(experiment.table, folds.features[fold],
                                                                        experiment.rows(), own.silent());
    std::vector<study::Fitted<Scorer>> fitted;
    for (const Method method : methods) {
      fitted.push_back({selected, fit_method(method, training, *selected, settings)});
      own.report(static_cast<double>(fitted.size()) / static_cast<double>(methods.size()));
    }
    fitted.push_back({study::borrowed(features), training.response().scorer});
    return fitted;
  };
  const std::vector<FoldScores> models =
      study::cross_fit(learner, folds.splits, {.probe = learn::spread_sample(experiment.rows(), probe_rows)}, progress);

  std::vector<OutOfFold> pools;
  const auto pool = [&](Method method, const FoldScores& model) {
    pools.push_back(pooled(method, model, folds.splits, experiment.table.rows()));
  };
  if (methods.size() > 1) pool(Method::Average, average_of(std::span(models).first(methods.size())));
  for (std::size_t i = 0; i < methods.size(); ++i) pool(methods[i], models[i]);
  pool(Method::Response, models.back());
  return pools;
}

double jackknife_inflation(std::span<const std::vector<double>> scores_by_fold) {
  const auto folds = static_cast<double>(scores_by_fold.size());
  std::vector<double> consensus(scores_by_fold.front().size());
  double spread = 0;
  for (const std::vector<double>& scores : scores_by_fold) {
    spread += variance(scores) / folds;
    for (std::size_t i = 0; i < scores.size(); ++i) consensus[i] += scores[i] / folds;
  }
  // The folds' models share most of their rows, so they disagree by only 1/K of their noise: this is the jackknife.
  const double noise = folds * (spread - variance(consensus));
  return spread > 0 ? std::sqrt(1 + std::clamp(noise / spread, 0.0, 1.0)) : 1;
}

}  // namespace assay::uplift
