#include "core/survival/judging/drivers.h"

#include <algorithm>

#include "core/survival/input/grouping.h"

namespace assay::survival {
namespace {

/// Each feature's influence on the stages from `first` up to `last`.
std::vector<Influence> influences(const HazardModel& model, const Table& table, const Spells& spells,
                                  const Stages& stages, std::size_t first, std::size_t last, const Progress& progress) {
  constexpr std::size_t explained = 500;
  const Names features = model.features();
  std::vector<Influence> found(features.size());
  if (first == last) return found;
  Random random(default_seed, first);
  Rows rows;
  std::vector<std::size_t> in_stage;
  for (std::size_t i = 0; i < explained; ++i) {
    const std::size_t stage = first + i % (last - first);
    const auto ended =
        stage == 0 ? spells.durations.begin() : std::ranges::upper_bound(spells.durations, stages.ends[stage - 1]);
    rows.push_back(
        spells.rows[spells.size() - 1 - random.below(static_cast<std::size_t>(spells.durations.end() - ended))]);
    in_stage.push_back(stage);
  }
  const learn::Contributions contributions = model.explain(table, rows, in_stage, progress);
  for (std::size_t feature = 0; feature < features.size(); ++feature) {
    const Grouping grouping(table.column(features[feature]).take(rows));
    std::vector<double> moves;
    for (std::size_t i = 0; i < explained; ++i) moves.push_back(contributions.of(i)[feature]);
    const double usual = mean(moves);
    std::vector<double> sums(grouping.names().size());
    std::vector<double> counts(sums.size(), 5);  // so that a group of a few rows does not win by chance
    for (Row i = 0; i < explained; ++i) {
      found[feature].size += std::abs(moves[i] - usual) / explained;
      sums[grouping.group_of(i)] += moves[i] - usual;
      ++counts[grouping.group_of(i)];
    }
    const Row riskiest =
        std::ranges::max(all_rows(sums.size()), {}, [&](Row group) { return sums[group] / counts[group]; });
    found[feature].riskiest = grouping.names()[riskiest];
  }
  return found;
}

}  // namespace

std::size_t early_stages(const Spells& spells, const Stages& stages) {
  std::size_t index = 0;
  for (std::size_t left = spells.events() / 2; left > 0; ++index) left -= spells.gone[index];
  return std::max<std::size_t>(1, stages.stage_of(spells.durations[index]));
}

std::vector<Driver> find_drivers(const HazardModel& model, const Table& table, const Spells& spells,
                                 const Stages& stages, const Progress& progress) {
  const std::size_t turn = early_stages(spells, stages);
  const std::vector<Influence> early = influences(model, table, spells, stages, 0, turn, progress);
  const std::vector<Influence> late = influences(model, table, spells, stages, turn, stages.size(), progress);
  std::vector<Driver> drivers;
  for (const std::string& feature : model.features())
    drivers.push_back({feature, early[drivers.size()], late[drivers.size()]});
  std::ranges::stable_sort(drivers, std::greater(),
                           [](const Driver& driver) { return driver.early.size + driver.late.size; });
  return drivers;
}

}  // namespace assay::survival
