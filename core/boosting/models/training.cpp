#include "core/boosting/models/training.h"

#include <algorithm>
#include <cmath>

namespace assay::boosting {
namespace {

/// Whatever the user left unset stays unset, for the booster to choose.
learn::BoostSettings asked_settings(const Settings& settings, const Variant& variant, const learn::Encoding& encoding) {
  return {.learners = variant.learners,
          .rounds = settings.rounds,
          .learning_rate = settings.learning_rate,
          .leaves = settings.leaves,
          .depth = settings.depth,
          .min_leaf_rows = settings.min_leaf_rows,
          .l2 = settings.l2,
          .row_share = settings.row_share,
          .column_share = settings.column_share,
          .landmarks = settings.landmarks,
          .monotone = monotone_directions(settings, encoding),
          .seed = static_cast<std::uint64_t>(settings.seed)};
}

/// A random step from `best`, which the booster has filled in, in each setting that the user left unset.
learn::BoostSettings near_settings(const learn::BoostSettings& asked, const learn::BoostSettings& best,
                                   Random& random) {
  learn::BoostSettings next = asked;
  // Each step is log-normal with this spread, and stays between the two limits.
  const auto vary = [&]<class T>(std::optional<T> learn::BoostSettings::* member, double spread, double low,
                                 double high) {
    if (asked.*member || !(best.*member)) return;
    const double from = std::clamp<double>(*(best.*member), low, high);
    const double value = std::clamp(from * std::exp(random.normal(0, spread)), low, high);
    next.*member = static_cast<T>(std::is_integral_v<T> ? std::round(value) : std::round(value * 1000) / 1000);
  };
  vary(&learn::BoostSettings::learning_rate, 0.4, 0.01, 0.5);
  vary(&learn::BoostSettings::leaves, 0.6, 2, 512);
  vary(&learn::BoostSettings::depth, 0.6, 2, 24);
  vary(&learn::BoostSettings::min_leaf_rows, 0.7, 1, 2000);
  vary(&learn::BoostSettings::l2, 1, 0.01, 1000);
  vary(&learn::BoostSettings::row_share, 0.15, 0.3, 1);
  vary(&learn::BoostSettings::column_share, 0.3, 0.05, 1);
  return next;
}

Trial trial_of(const learn::Fit& fit) {
  const auto number = [](const auto& setting) { return setting ? static_cast<double>(*setting) : blank; };
  const learn::BoostSettings& used = fit.settings;
  const std::vector<double>& curve = fit.held_out_curve;
  return {.learning_rate = number(used.learning_rate),
          .leaves = number(used.leaves),
          .depth = number(used.depth),
          .min_leaf_rows = number(used.min_leaf_rows),
          .l2 = number(used.l2),
          .row_share = number(used.row_share),
          .column_share = number(used.column_share),
          .loss = curve.empty() ? blank : std::ranges::min(curve)};
}

/// Those that won a tenth of the rounds or more, and always the trees, whose settings are searched.
std::vector<learn::BaseLearner> busy_learners(const learn::Fit& fit) {
  const std::span<const learn::BaseLearner> winners = std::span(fit.winners).first(fit.rounds);
  std::vector<learn::BaseLearner> learners = fit.settings.learners;
  std::erase_if(learners, [&](learn::BaseLearner learner) {
    return learner != learn::BaseLearner::Tree && 10 * std::ranges::count(winners, learner) < std::ssize(winners);
  });
  return learners;
}

/// Starts from the automatic settings, and moves to any neighbour that does better on the booster's inner folds.
/// With many rows, two boosters and the busy learners tell as much, and only the winner is fitted in full.
Trained tune(const Problem& problem, const learn::BoostSettings& asked, int trials, const learn::Features& features,
             std::span<const Row> rows, const Progress& progress) {
  constexpr std::uint64_t tuning_stream = 1;
  constexpr std::size_t many_rows = 10'000;
  Random random(asked.seed, tuning_stream);
  const bool is_light = rows.size() >= many_rows && trials > 2 && !asked.boosters;
  learn::BoostSettings searched = asked;
  if (is_light) searched.boosters = 2;
  const Progress searching = progress.part(0, is_light ? 0.75 : 1);
  const learn::Fitter fitter(features, problem.goal, rows, searched, searching);
  Trained best;
  learn::BoostSettings chosen;
  double best_loss = blank;
  for (int i = 0; i < trials; ++i) {
    const learn::BoostSettings tried = i == 0 ? searched : near_settings(searched, best.fit.settings, random);
    learn::Fit fit = fitter.fit(tried, searching.part(1.0 * i / trials, (i + 1.0) / trials));
    best.trials.push_back(trial_of(fit));
    if (i == 0 && is_light) searched.learners = busy_learners(fit);
    if (i > 0 && !(best.trials.back().loss < best_loss)) continue;
    best_loss = best.trials.back().loss;
    best.fit = std::move(fit);
    chosen = tried;
  }
  if (!is_light) return best;
  chosen.boosters = asked.boosters;
  chosen.learners = asked.learners;
  best.fit = learn::fit(features, problem.goal, rows, chosen, progress.part(0.75, 1));
  return best;
}

}  // namespace

std::vector<int> monotone_directions(const Settings& settings, const learn::Encoding& encoding) {
  if (settings.increasing.empty() && settings.decreasing.empty()) return {};
  std::vector<int> directions;
  for (const learn::SourceColumn& column : encoding.columns) {
    const bool raises = contains(settings.increasing, column.name);
    const bool lowers = contains(settings.decreasing, column.name);
    directions.push_back(raises ? 1 : lowers ? -1 : 0);
  }
  return directions;
}

Trained train(const Problem& problem, const Variant& variant, const learn::Features& features,
              std::span<const Row> rows, const Progress& progress) {
  learn::BoostSettings asked = asked_settings(problem.settings, variant, features.encoding());
  // Not for classes, where further rounds make a model too sure of new rows.
  if (problem.target.task == evaluate::Task::Regression) {
    asked.copied_share = static_cast<double>(problem.study.description.copies) / problem.study.description.rows;
  }
  const bool exact_rounds = problem.settings.validation == study::Validation::None && asked.rounds;
  if (variant.trials == 0) {
    asked.stop_early = !exact_rounds;
    return {.fit = learn::fit(features, problem.goal, rows, asked, progress)};
  }
  if (!exact_rounds) return tune(problem, asked, variant.trials, features, rows, progress);

  // Trials need held-out rows and stop early, so the winner is fitted once more.
  const double tuned_at = variant.trials / (variant.trials + 1.0);
  Trained trained = tune(problem, asked, variant.trials, features, rows, progress.part(0, tuned_at));
  learn::BoostSettings best = trained.fit.settings;
  best.stop_early = false;
  best.boosters.reset();
  trained.fit = learn::fit(features, problem.goal, rows, best, progress.part(tuned_at, 1));
  return trained;
}

}  // namespace assay::boosting
