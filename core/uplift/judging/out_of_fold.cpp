#include "core/uplift/judging/out_of_fold.h"

#include <algorithm>
#include <mutex>

#include "core/base/parallel.h"
#include "core/learn/sampling.h"
#include "core/uplift/models/learners.h"

namespace assay::uplift {
namespace {

constexpr std::size_t probe_rows = 1'000;

/// One model's scores from each fold.
struct FoldScores {
  Method method = Method::Average;
  std::vector<std::vector<double>> tested;  ///< for the fold's own test rows
  std::vector<std::vector<double>> probed;  ///< for a few rows that are the same in every fold
};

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
OutOfFold pooled(const FoldScores& model, std::span<const Fold> folds, std::size_t table_rows) {
  std::vector<double> means;
  for (const std::vector<double>& scores : model.probed) means.push_back(mean(scores));
  OutOfFold pool{model.method, std::vector<float>(table_rows, static_cast<float>(blank)), widening_for(model.probed)};
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const double shift = mean(means) - means[fold];
    const Rows& rows = folds[fold].split.test;
    for (std::size_t i = 0; i < rows.size(); ++i)
      pool.scores[rows[i]] = static_cast<float>(model.tested[fold][i] + shift);
  }
  return pool;
}

}  // namespace

std::vector<Fold> make_folds(const Experiment& experiment, const Settings& settings, std::vector<study::Split> splits,
                             const Progress& progress) {
  std::vector<Fold> folds;
  for (study::Split& split : splits) folds.push_back({std::move(split)});
  parallel_for(folds.size(), [&](std::size_t i) {
    folds[i].features = selection::reselect(settings, experiment.table, experiment.study.screening.features,
                                            folds[i].split.train, experiment.study, progress.silent());
  });
  return folds;
}

std::vector<OutOfFold> score_out_of_fold(const Experiment& experiment, const learn::Features& features, ArmIndex arm,
                                         std::span<const Fold> folds, const Settings& settings,
                                         const Progress& progress) {
  std::vector<Method> methods = methods_to_fit(settings);
  methods.push_back(Method::Response);
  std::vector<FoldScores> models;
  for (const Method method : methods) {
    models.push_back(
        {method, std::vector<std::vector<double>>(folds.size()), std::vector<std::vector<double>>(folds.size())});
  }
  const Rows probe = learn::spread_sample(experiment.rows(), probe_rows);
  std::mutex reporting;
  double fits_done = 0;
  parallel_for(folds.size(), [&](std::size_t index) {
    const Fold& fold = folds[index];
    Training training(experiment, features, arm, fold.split.train, progress);
    std::optional<learn::Features> fewer;
    if (fold.features != experiment.study.screening.features)
      fewer.emplace(experiment.table, fold.features, experiment.rows(), progress.silent());
    for (FoldScores& model : models) {
      const bool yardstick = model.method == Method::Response;
      const learn::Features& read = fewer && !yardstick ? *fewer : features;
      const Scorer scorer = yardstick ? training.response().scorer : fit_method(model.method, training, read, settings);
      model.tested[index] = scorer.predict(read, fold.split.test, progress);
      model.probed[index] = scorer.predict(read, probe, progress);
      const std::scoped_lock lock(reporting);
      progress.report(++fits_done / static_cast<double>(folds.size() * models.size()));
    }
  });
  if (models.size() > 2) models.insert(models.begin(), average_of(std::span(models).first(models.size() - 1)));
  std::vector<OutOfFold> pools;
  for (const FoldScores& model : models) pools.push_back(pooled(model, folds, experiment.table.rows()));
  return pools;
}

double widening_for(std::span<const std::vector<double>> scores_by_fold) {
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
