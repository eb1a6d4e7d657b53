#include "core/boosting/models/cross_fitting.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace assay::boosting {

void run_in_waves(const Problem& problem, const std::vector<Job>& jobs, const std::string& doing,
                  const Progress& progress) {
  constexpr std::size_t most_cells_at_once = 40'000'000;
  constexpr std::size_t cells_for_scores = 10;  // what a row's scores and derivatives take, for each class
  const std::size_t cells =
      problem.table.rows() * (problem.study.screening.features.size() + cells_for_scores * (problem.goal.classes + 1));
  const std::size_t width = std::clamp<std::size_t>(most_cells_at_once / cells, 1, thread_count());
  const auto count = static_cast<double>(jobs.size());
  for (std::size_t first = 0; first < jobs.size(); first += width) {
    const std::size_t end = std::min(jobs.size(), first + width);
    const Progress wave = progress.part(static_cast<double>(first) / count, static_cast<double>(end) / count);
    wave.report(0, jobs.size() == 1 ? doing : fmt::format("{} {} of {}", doing, end, jobs.size()));
    parallel_for(end - first, [&](std::size_t i) { jobs[first + i](i == 0 ? wave : wave.silent()); });
  }
}

std::vector<Names> features_by_split(const Problem& problem, const Progress& progress) {
  std::vector<Names> features(problem.splits.size());
  std::vector<Job> jobs;
  for (std::size_t split = 0; split < features.size(); ++split) {
    jobs.emplace_back([&, split](const Progress& own) {
      features[split] = selection::reselect(problem.settings, problem.table, problem.study.screening.features,
                                            problem.splits[split].train, problem.study, own);
    });
  }
  run_in_waves(problem, jobs, "Choosing features for test", progress);
  return features;
}

std::vector<double> predict_split(const Problem& problem, const Variant& variant, const Names& names,
                                  const study::Split& split, const Progress& progress) {
  const learn::Features features(problem.table, names, split.train, progress.silent());
  const Trained trained = train(problem, variant, features, split.train, progress);
  return learn::predict(trained.fit.ensemble, features, split.test, progress.silent());
}

}  // namespace assay::boosting
