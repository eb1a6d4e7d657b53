#include "core/survival/models/hazard_model.h"

#include <algorithm>

#include "core/analysis/exporting.h"
#include "core/base/parallel.h"
#include "core/learn/anonymise.h"
#include "core/learn/boost.h"

namespace assay::survival {
namespace {

/// Rows of the table, each in one stage.
struct StageRows {
  Rows rows;
  std::vector<std::size_t> stages;
};

Table stage_table(const Table& table, const Names& features, std::span<const Row> rows,
                  std::span<const std::size_t> stages, std::span<const double> pooled) {
  std::vector<Column> columns;
  for (const std::string& name : features) columns.push_back(table.column(name).take(rows));
  std::vector<double> log_odds;
  for (const std::size_t stage : stages) log_odds.push_back(pooled[stage]);
  return with_added(Table(std::move(columns)), {Column::of_numbers("stage", {stages.begin(), stages.end()}),
                                                Column::of_numbers("pooled hazard", std::move(log_odds))});
}

/// Calls `visit` with each stage that a spell reached, whether it went there, and how much of the stage counts.
template <class Visit>
void for_each_stage(const Spells& spells, std::size_t index, const Stages& stages, Visit visit) {
  const std::size_t last = stages.stage_of(spells.durations[index]);
  for (std::size_t stage = 0; stage < last; ++stage) visit(stage, 0, 1.0);
  const double watched = spells.gone[index] ? 1 : stages.position(spells.durations[index]) - static_cast<double>(last);
  if (watched > 0) visit(last, spells.gone[index], watched);
}

std::vector<double> pooled_log_odds(const Spells& spells, const Stages& stages) {
  std::vector<double> gone(stages.size(), 0.1);
  std::vector<double> stayed = gone;
  for (std::size_t i = 0; i < spells.size(); ++i) {
    for_each_stage(spells, i, stages,
                   [&](std::size_t stage, int went, double weight) { (went ? gone : stayed)[stage] += weight; });
  }
  for (std::size_t stage = 0; stage < gone.size(); ++stage) gone[stage] = std::log(gone[stage] / stayed[stage]);
  return gone;
}

/// A large table is sampled, those still there more thinly than the events, and weighted back.
StageRows lay_out_stages(const Spells& spells, const Stages& stages, std::span<const Code> groups, int seed,
                         learn::Target& target) {
  constexpr double most_of_a_kind = 60'000;
  const auto events = static_cast<double>(spells.events());
  Random random(static_cast<std::uint64_t>(seed));
  StageRows laid;
  for (std::size_t i = 0; i < spells.size(); ++i) {
    const double kept =
        std::min(1.0, most_of_a_kind / (spells.gone[i] ? events : static_cast<double>(spells.size()) - events));
    if (!random.chance(kept)) continue;
    const Row row = spells.rows[i];
    for_each_stage(spells, i, stages, [&](std::size_t stage, int went, double weight) {
      laid.rows.push_back(row);
      laid.stages.push_back(stage);
      target.values.push_back(went);
      target.weights.push_back(weight / kept);
      target.groups.push_back(groups.empty() ? row : static_cast<std::uint32_t>(groups[row]));
    });
  }
  return laid;
}

/// Each row once, with the stages in turn.
Table single_stage_table(const Table& table, const Names& features, const Rows& rows, std::span<const double> pooled) {
  std::vector<std::size_t> stages;
  for (std::size_t i = 0; i < rows.size(); ++i) stages.push_back(i % pooled.size());
  return stage_table(table, features, rows, stages, pooled);
}

/// Each spell counts once, or the number of rows of a category would tell how long it stays.
learn::Encoding encoding_for(const Table& table, const Names& features, const Spells& spells,
                             std::span<const double> pooled, const Progress& progress) {
  constexpr std::size_t number_bins = 63;
  const Rows rows = spells.sample(200'000).rows;
  const Table once = single_stage_table(table, features, rows, pooled);
  return learn::learn_encoding(once, once.names(), all_rows(rows.size()), progress, number_bins);
}

std::vector<double> stage_offsets(std::span<const double> scores, const StageRows& laid, const learn::Target& target,
                                  std::size_t stages) {
  constexpr int newton_steps = 6;
  std::vector<double> offsets(stages);
  for (int step = 0; step < newton_steps; ++step) {
    std::vector<double> excess(stages);
    std::vector<double> curvature(stages, 0.5);
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const double chance = sigmoid(scores[i] + offsets[laid.stages[i]]);
      excess[laid.stages[i]] += target.weights[i] * (target.values[i] - chance);
      curvature[laid.stages[i]] += target.weights[i] * chance * (1 - chance);
    }
    for (std::size_t stage = 0; stage < stages; ++stage)
      offsets[stage] += std::clamp(excess[stage] / curvature[stage], -1.0, 1.0);
  }
  return offsets;
}

/// What can be learned goes by the events, and not by the rows, of which most are stages that passed quietly.
learn::BoostSettings hazard_settings(const Spells& spells, std::size_t stage_rows, int seed) {
  using learn::BaseLearner;
  const auto events = static_cast<double>(std::max<std::size_t>(spells.events(), 1));
  const double rows_per_event = static_cast<double>(stage_rows) / std::min(events, 60'000.0);
  return {.learners = {BaseLearner::Tree, BaseLearner::RandomTree, BaseLearner::Linear},
          .boosters = events < 500 ? 5 : (events < 20'000 ? 2 : 1),
          .learning_rate = std::clamp(0.05 * std::cbrt(events / 300), 0.05, 0.2),
          .leaves = static_cast<int>(std::clamp(std::sqrt(events) / 4, 4.0, 31.0)),
          .min_leaf_rows = static_cast<int>(std::clamp(5 * rows_per_event, 10.0, 2'000.0)),
          .l2 = 5,
          .seed = static_cast<std::uint64_t>(seed)};
}

}  // namespace

Names HazardModel::features() const {
  if (!booster) return {};
  Names names = booster->encoding.names();
  names.resize(names.size() - stage_columns);
  return names;
}

Curves HazardModel::curves(const Table& table, std::span<const Row> rows, const Progress& progress) const {
  constexpr double widest_log_odds = 12;
  constexpr double least_staying = 1e-30;
  const std::size_t count = pooled.size();
  const Names names = features();
  Curves curves{count, std::vector<float>(rows.size() * count)};
  const std::size_t block = std::clamp<std::size_t>(200'000 / (names.size() + 1), 16, 4'096);
  parallel_blocks(rows.size(), block, [&](std::size_t begin, std::size_t end) {
    progress.check();
    StageRows laid;
    for (std::size_t i = begin * count; i < end * count; ++i) {
      laid.rows.push_back(rows[i / count]);
      laid.stages.push_back(i % count);
    }
    std::vector<double> scores(laid.rows.size());
    if (booster) {
      const learn::Features inputs(booster->encoding, stage_table(table, names, laid.rows, laid.stages, pooled));
      scores = learn::raw_scores(booster->ensemble, inputs, all_rows(scores.size()));
    }
    double staying = 1;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (i % count == 0) staying = 1;
      staying *= sigmoid(-std::clamp(scores[i] + offsets[i % count], -widest_log_odds, widest_log_odds));
      curves.staying[begin * count + i] = static_cast<float>(std::max(staying, least_staying));
    }
  });
  return curves;
}

HazardModel HazardModel::anonymised(const Table& table, std::size_t least_rows) const {
  HazardModel bare = *this;
  if (booster) {
    bare.booster =
        learn::anonymised(*booster, single_stage_table(table, features(), all_rows(table.rows()), pooled), least_rows);
  }
  return bare;
}

learn::Contributions HazardModel::explain(const Table& table, std::span<const Row> rows,
                                          std::span<const std::size_t> stages, const Progress& progress) const {
  const learn::Features inputs(booster->encoding, stage_table(table, features(), rows, stages, pooled));
  return booster->explain(inputs, all_rows(rows.size()), progress);
}

HazardModel fit_hazards(const Table& table, const Names& features, const Spells& spells, const Stages& stages,
                        std::span<const Code> groups, int seed, const Progress& progress) {
  HazardModel model{.pooled = pooled_log_odds(spells, stages)};
  model.offsets = model.pooled;
  if (features.empty()) return model;
  learn::Target target{.loss = learn::Loss::Logistic};
  const StageRows laid = lay_out_stages(spells, stages, groups, seed, target);
  const learn::Features inputs(encoding_for(table, features, spells, model.pooled, progress.silent()),
                               stage_table(table, features, laid.rows, laid.stages, model.pooled), progress.silent());
  const Rows rows = all_rows(laid.rows.size());
  learn::Fit fit = learn::fit(inputs, target, rows, hazard_settings(spells, rows.size(), seed), progress);
  model.offsets =
      stage_offsets(learn::raw_scores(fit.ensemble, inputs, rows, progress.silent()), laid, target, stages.size());
  model.booster = learn::make_model(inputs, std::move(fit.ensemble), rows);
  return model;
}

}  // namespace assay::survival
