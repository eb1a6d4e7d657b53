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

/// Tests one `half` of the same rows, so that the other can be learned from, with as many training rows from all times.
Split at_random_beside(const Split& forward, bool half, std::size_t rows, std::span<const Code> groups, int seed) {
  const auto group_of = [&](Row row) { return groups.empty() ? row : static_cast<Row>(groups[row]); };
  Split split{.test = forward.test};
  // Another seed than the one by which groups take turns to be tested.
  std::erase_if(split.test,
                [&](Row row) { return Random(~static_cast<std::uint64_t>(seed), group_of(row)).chance(0.5) == half; });
  std::vector<bool> tested(rows);
  for (const Row row : split.test) tested[group_of(row)] = true;
  Rows others = all_rows(rows);
  std::erase_if(others, [&](Row row) { return tested[group_of(row)]; });
  split.train = learn::spread_sample(others, forward.train.size(), Random(static_cast<std::uint64_t>(seed), half));
  return split;
}

std::vector<double> pilot_predictions(const learn::Features& features, const learn::Target& goal, const Split& split,
                                      int seed, const Progress& progress) {
  const learn::BoostSettings settings{.learners = {learn::Learner::Tree},
                                      .rounds = 80,
                                      .patience = 8,
                                      .boosters = split.train.size() < 5'000 ? 3 : 1,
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
  return excess.value > 2.3 * excess.standard_error && excess.value > negligible;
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
    for (const bool half : {false, true})
      splits.push_back(at_random_beside(splits[cut], half, rows.size(), groups, plan.seed));
  }

  const learn::Features binned(sample, features, places, progress);
  const learn::Target goal{.loss = evaluate::usual_loss(target.task),
                           .values = sampled.values,
                           .classes = target.classes.size(),
                           .groups = {groups.begin(), groups.end()}};
  std::vector<std::vector<double>> predicted(splits.size());
  parallel_for(splits.size(),
               [&](std::size_t i) { predicted[i] = pilot_predictions(binned, goal, splits[i], plan.seed, progress); });

  const Rows tested = tested_rows(std::span(splits).first(cuts));
  evaluate::Predictions forwards{.task = target.task, .groups = group_codes(groups, tested)};
  for (const Row place : tested) forwards.actual.push_back(sampled.values[place]);
  evaluate::Predictions at_random = forwards;
  evaluate::Predictions no_skill = forwards;
  forwards.predicted = in_row_order(tested, std::span(splits).first(cuts), std::span(predicted).first(cuts));
  at_random.predicted = in_row_order(tested, std::span(splits).subspan(cuts), std::span(predicted).subspan(cuts));
  const std::vector<double> constant = evaluate::no_skill_prediction(sampled, places);
  for (std::size_t i = 0; i < tested.size(); ++i) append(no_skill.predicted, constant);
  return is_clearly_worse(forwards, at_random, no_skill);
}

}  // namespace assay::study
