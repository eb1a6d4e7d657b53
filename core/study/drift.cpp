#include "core/study/drift.h"

#include <algorithm>

#include "core/base/refusal.h"
#include "core/evaluate/metrics.h"
#include "core/learn/boost.h"
#include "core/learn/sampling.h"
#include "core/study/cross_fit.h"
#include "core/study/groups.h"

namespace assay::study {
namespace {

/// A rare class keeps its rows, for it is they that show a difference.
Rows pilot_rows(const evaluate::Target& target) {
  constexpr std::size_t most_rows = 20'000;
  if (target.task != evaluate::Task::Binary) return learn::spread_sample(target.rows, most_rows);
  Rows rows;
  for (const double value : {0.0, 1.0}) {
    Rows own = target.rows;
    std::erase_if(own, [&](Row row) { return target.values[row] != value; });
    append(rows, learn::spread_sample(own, 3 * most_rows / 4));
  }
  std::ranges::sort(rows);
  return rows;
}

/// Tests the same rows in four folds, which train on as many as the forward cuts do on average.
std::vector<Split> at_random_beside(const Rows& tested, const evaluate::Target& target, const Groups& groups,
                                    int seed) {
  std::vector<Split> folds =
      make_splits(target.rows, {.folds = 4, .strata = target.strata(), .groups = groups, .seed = seed});
  for (Split& fold : folds) std::erase_if(fold.test, [&](Row row) { return !std::ranges::binary_search(tested, row); });
  return folds;
}

/// Quick models on a sample of the table.
class Pilot {
 public:
  Pilot(const Table& sample, const Names& features, const evaluate::Target& target, const Groups& groups, int seed,
        const Progress& progress)
      : target_(target),
        binned_(sample, features, target.rows, progress),
        goal_{.loss = evaluate::usual_loss(target.task),
              .values = target.values,
              .classes = target.classes.size(),
              .groups = {groups.begin(), groups.end()}},
        seed_(seed),
        progress_(progress) {}

  /// Of the tested rows, in their order. `columns` are places among the features, or none for all.
  std::vector<double> losses(const std::vector<Split>& splits, const std::vector<std::size_t>& columns = {}) const {
    const Learner<learn::Model> learner = [&](const Rows& training, std::size_t /*split*/, const Progress& progress) {
      const learn::BoostSettings settings{.learners = {learn::BaseLearner::Tree},
                                          .rounds = 80,
                                          .patience = 8,
                                          .boosters = training.size() < 5'000 ? 5 : 1,
                                          .learning_rate = 0.2,
                                          .columns = columns,
                                          .seed = static_cast<std::uint64_t>(seed_)};
      learn::Fit fit = learn::fit(binned_, goal_, training, settings, progress);
      return std::vector<Fitted<learn::Model>>{
          {borrowed(binned_), learn::make_model(binned_, std::move(fit.ensemble), training)}};
    };
    return losses_of(splits, cross_fit(learner, splits, {}, progress_)[0].tested);
  }

  std::vector<double> losses_without_features(const std::vector<Split>& splits) const {
    std::vector<std::vector<double>> predicted(splits.size());
    for (std::size_t i = 0; i < splits.size(); ++i) {
      const std::vector<double> constant = evaluate::no_skill_prediction(target_, splits[i].train);
      for (std::size_t row = 0; row < splits[i].test.size(); ++row) append(predicted[i], constant);
    }
    return losses_of(splits, predicted);
  }

 private:
  std::vector<double> losses_of(const std::vector<Split>& splits,
                                std::span<const std::vector<double>> predicted) const {
    const Rows tested = tested_rows(splits);
    evaluate::Predictions predictions{.task = target_.task, .predicted = in_row_order(tested, splits, predicted)};
    for (const Row row : tested) predictions.actual.push_back(target_.values[row]);
    return evaluate::row_losses(predictions);
  }

  const evaluate::Target& target_;
  learn::Features binned_;
  learn::Target goal_;
  int seed_;
  Progress progress_;
};

}  // namespace

std::optional<bool> is_worse_forwards(const Table& table, const Names& features, const evaluate::Target& target,
                                      const SplitPlan& plan, const Progress& progress) {
  constexpr std::size_t fewest_rows = 100;
  const Rows rows = pilot_rows(target);
  if (rows.size() < fewest_rows) return std::nullopt;
  const Table sample = table.take(rows);
  evaluate::Target sampled{.task = target.task, .classes = target.classes, .rows = all_rows(rows.size())};
  for (const Row row : rows) sampled.values.push_back(target.values[row]);
  const Groups groups = group_codes(plan.groups, rows);

  std::vector<Split> forwards;
  try {
    forwards = make_splits(
        sampled.rows,
        {.scheme = Scheme::Time, .groups = groups, .time = &sample.column(plan.time->name()), .seed = plan.seed});
  } catch (const Refusal&) {
    return std::nullopt;  // nobody asked for this test, so that it cannot be made is no error
  }
  const Rows tested = tested_rows(forwards);
  const std::vector<Split> at_random = at_random_beside(tested, sampled, groups, plan.seed);

  const Pilot pilot(sample, features, sampled, groups, plan.seed, progress);
  const std::vector<double> losses = pilot.losses(at_random);
  const std::vector<double> guessing = pilot.losses_without_features(forwards);
  const std::vector<Code> tested_groups = group_codes(groups, tested);
  const auto is_clearly_worse = [&](const std::vector<double>& others) {
    const evaluate::Average excess = evaluate::paired_difference(others, losses, {.groups = tested_groups});
    // A change that is missed flatters the headline, and a false alarm only widens its interval, so the bar is low. But
    // two fits differ a little by their own luck, however many rows test them.
    const double negligible = std::min(0.03 * mean(losses), 0.05 * (mean(guessing) - mean(losses)));
    return excess.value > 1.3 * excess.standard_error && excess.value > negligible;
  };
  if (!is_clearly_worse(pilot.losses(forwards))) return false;
  // Trees carry the luck of the last days into all the future, which is no change in the rows.
  std::vector<std::size_t> undated;
  for (std::size_t place = 0; place < features.size(); ++place) {
    if (features[place] != plan.time->name()) undated.push_back(place);
  }
  return is_clearly_worse(undated.empty() ? guessing : pilot.losses(forwards, undated));
}

}  // namespace assay::study
