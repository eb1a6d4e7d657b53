#include "core/boosting/models/training.h"

#include <algorithm>

namespace assay::boosting {
namespace {

std::vector<int> monotone_directions(const Settings& settings, const learn::Encoding& encoding) {
  if (settings.increasing.empty() && settings.decreasing.empty()) return {};
  std::vector<int> directions;
  for (const learn::SourceColumn& column : encoding.columns) {
    const bool raises = std::ranges::count(settings.increasing, column.name) > 0;
    const bool lowers = std::ranges::count(settings.decreasing, column.name) > 0;
    directions.push_back(raises ? 1 : lowers ? -1 : 0);
  }
  return directions;
}

/// Whatever the user left unset stays unset, for the booster to choose.
learn::BoostSettings asked_settings(const Settings& settings, const Variant& variant, const learn::Encoding& encoding) {
  learn::BoostSettings asked;
  asked.learners = variant.learners;
  asked.rounds = settings.rounds;
  asked.learning_rate = settings.learning_rate;
  asked.leaves = settings.leaves;
  asked.depth = settings.depth;
  asked.min_leaf_rows = settings.min_leaf_rows;
  asked.l2 = settings.l2;
  asked.row_share = settings.row_share;
  asked.column_share = settings.column_share;
  asked.landmarks = settings.landmarks;
  asked.monotone = monotone_directions(settings, encoding);
  asked.seed = static_cast<std::uint64_t>(settings.seed);
  return asked;
}

/// A random step from `best`, which the booster has filled in, in each setting that the user left unset.
learn::BoostSettings near_settings(const learn::BoostSettings& asked, const learn::BoostSettings& best,
                                   Random& random) {
  learn::BoostSettings next = asked;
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

/// Starts from the automatic settings, and moves to any neighbour that does better on the booster's inner folds.
Trained tune(const Problem& problem, const learn::BoostSettings& asked, int trials, const learn::Features& features,
             std::span<const Row> rows, const Progress& progress) {
  constexpr std::uint64_t tuning_stream = 1;
  Random random(asked.seed, tuning_stream);
  Trained best;
  double best_loss = blank;
  for (int i = 0; i < trials; ++i) {
    const learn::BoostSettings tried = i == 0 ? asked : near_settings(asked, best.fit.settings, random);
    learn::Fit fit =
        learn::fit(features, problem.goal, rows, tried, progress.part(1.0 * i / trials, (i + 1.0) / trials));
    best.trials.push_back(trial_of(fit));
    if (i > 0 && !(best.trials.back().loss < best_loss)) continue;
    best_loss = best.trials.back().loss;
    best.fit = std::move(fit);
  }
  return best;
}

}  // namespace

Trained train(const Problem& problem, const Variant& variant, const learn::Features& features,
              std::span<const Row> rows, const Progress& progress) {
  learn::BoostSettings chosen = asked_settings(problem.settings, variant, features.encoding());
  const bool exact_rounds = problem.settings.validation == Validation::None && chosen.rounds;
  Trained trained;
  const double searching = variant.trials / (variant.trials + (exact_rounds || variant.trials == 0 ? 1.0 : 0.0));
  if (variant.trials > 0) {
    trained = tune(problem, chosen, variant.trials, features, rows, progress.part(0, searching));
    if (!exact_rounds) return trained;
    chosen = trained.fit.settings;
    chosen.rounds = problem.settings.rounds;
    chosen.boosters.reset();
  }
  chosen.stop_early = !exact_rounds;
  trained.fit = learn::fit(features, problem.goal, rows, chosen, progress.part(searching, 1));
  return trained;
}

}  // namespace assay::boosting
