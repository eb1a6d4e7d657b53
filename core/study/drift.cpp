#include "core/study/drift.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/refusal.h"
#include "core/evaluate/metrics.h"
#include "core/learn/boost.h"
#include "core/learn/sampling.h"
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

/// Halves the tested rows, so that the other half can be learned from, and draws as many training rows from all times.
Split at_random_beside(Split& forward, std::size_t rows, std::span<const Code> groups, Random random) {
  const std::uint64_t seed = random();
  const auto group_of = [&](Row row) { return groups.empty() ? row : static_cast<Row>(groups[row]); };
  std::erase_if(forward.test, [&](Row row) { return Random(seed, group_of(row)).chance(0.5); });
  std::vector<bool> tested(rows);
  for (const Row row : forward.test) tested[group_of(row)] = true;
  Rows others = all_rows(rows);
  std::erase_if(others, [&](Row row) { return tested[group_of(row)]; });
  return {learn::spread_sample(others, forward.train.size(), random), forward.test};
}

std::vector<double> pilot_predictions(const learn::Features& features, const learn::Target& goal, const Split& split,
                                      int seed, const Progress& progress) {
  const learn::BoostSettings settings{.learners = {learn::Learner::Tree},
                                      .rounds = 80,
                                      .patience = 8,
                                      .boosters = split.train.size() < 2'000 ? 3 : 1,
                                      .learning_rate = 0.2,
                                      .seed = static_cast<std::uint64_t>(seed)};
  return learn::predict(learn::fit(features, goal, split.train, settings, progress).ensemble, features, split.test,
                        progress);
}

bool is_clearly_worse(const evaluate::Predictions& forwards, const evaluate::Predictions& at_random,
                      const evaluate::Predictions& no_skill) {
  const std::vector<double> losses = evaluate::row_losses(at_random);
  const evaluate::Average excess =
      evaluate::paired_difference(evaluate::row_losses(forwards), losses, forwards.sampling());
  // Two fits differ a little by their own luck, however many rows test them.
  const double negligible = std::min(0.03 * mean(losses), 0.05 * (mean(evaluate::row_losses(no_skill)) - mean(losses)));
  return excess.value > 2.5 * excess.standard_error && excess.value > negligible;
}

}  // namespace

std::optional<bool> is_worse_forwards(const Table& table, const Names& features, const evaluate::Target& target,
                                      const SplitPlan& plan, const Progress& progress) {
  constexpr std::size_t fewest_rows = 100;
  const Rows rows = pilot_rows(target);
  if (rows.size() < fewest_rows) return std::nullopt;
  const Table sample = table.take(rows);
  const Rows places = all_rows(rows.size());
  const Groups groups = group_codes(plan.groups, rows);
  evaluate::Target sampled{.task = target.task, .classes = target.classes};
  for (const Row row : rows) sampled.values.push_back(target.values[row]);

  std::vector<Split> splits;
  try {
    splits = make_splits(
        places,
        {.scheme = Scheme::Time, .groups = groups, .time = &sample.column(plan.time->name()), .seed = plan.seed});
  } catch (const Refusal&) {
    return std::nullopt;  // nobody asked for this test, so that it cannot be made is no error
  }
  const std::size_t cuts = splits.size();
  for (std::size_t cut = 0; cut < cuts; ++cut) {
    Split beside =
        at_random_beside(splits[cut], rows.size(), groups, Random(static_cast<std::uint64_t>(plan.seed), cut));
    splits.push_back(std::move(beside));
  }

  const learn::Features binned(sample, features, places, progress);
  const learn::Target goal{.loss = evaluate::usual_loss(target.task),
                           .values = sampled.values,
                           .classes = target.classes.size(),
                           .groups = {groups.begin(), groups.end()}};
  std::vector<std::vector<double>> predicted(splits.size());
  parallel_for(splits.size(),
               [&](std::size_t i) { predicted[i] = pilot_predictions(binned, goal, splits[i], plan.seed, progress); });

  Rows tested;
  for (std::size_t cut = 0; cut < cuts; ++cut) append(tested, splits[cut].test);
  evaluate::Predictions forwards{.task = target.task, .groups = group_codes(groups, tested)};
  for (const Row place : tested) forwards.actual.push_back(sampled.values[place]);
  evaluate::Predictions at_random = forwards;
  evaluate::Predictions no_skill = forwards;
  for (std::size_t cut = 0; cut < cuts; ++cut) {
    append(forwards.predicted, predicted[cut]);
    append(at_random.predicted, predicted[cuts + cut]);
  }
  const std::vector<double> constant = evaluate::no_skill_prediction(sampled, places);
  for (std::size_t i = 0; i < tested.size(); ++i) append(no_skill.predicted, constant);
  return is_clearly_worse(forwards, at_random, no_skill);
}

}  // namespace assay::study
