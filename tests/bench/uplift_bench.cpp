#include <benchmark/benchmark.h>

#include "core/base/random.h"
#include "core/base/refusal.h"
#include "core/uplift/findings/findings.h"
#include "core/uplift/run.h"
#include "tests/core/uplift/designs.h"

namespace assay::uplift {
namespace {

/// Twelve normal features, 85% treated, and a yes/no outcome whose effect depends on two of them.
Table simulated_experiment(std::int64_t rows) {
  Random random(default_seed);
  std::vector<std::vector<double>> values(14);
  for (std::int64_t row = 0; row < rows; ++row) {
    for (std::size_t feature = 0; feature < 12; ++feature) values[feature].push_back(random.normal());
    const double treated = values[12].emplace_back(random.chance(0.85));
    const double effect = 0.2 + (values[1].back() > 0.5 ? 0.6 : 0) - 0.3 * values[2].back();
    values[13].push_back(random.chance(sigmoid(-2 + values[0].back() / 2 + treated * effect)));
  }
  std::vector<Column> columns;
  for (std::vector<double>& column : values)
    columns.push_back(Column::of_numbers("x" + std::to_string(columns.size()), std::move(column)));
  return Table(std::move(columns));
}

Settings experiment_roles() {
  Settings settings;
  settings.treatment = "x12";
  settings.control = "0";
  settings.outcome = "x13";
  return settings;
}

void time_uplift(benchmark::State& state, const Settings& settings) {
  const Table table = simulated_experiment(state.range());
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(run(table, settings));
  state.SetItemsProcessed(state.iterations() * state.range());
}

void uplift_defaults(benchmark::State& state) { time_uplift(state, experiment_roles()); }

void uplift_forest(benchmark::State& state) {
  Settings settings = experiment_roles();
  settings.methods = {Method::Forest};
  settings.trees = 50;
  settings.feature_share = 1;
  settings.validation = study::Validation::None;
  time_uplift(state, settings);
}

void uplift_existing_score(benchmark::State& state) {
  Settings settings = experiment_roles();
  settings.score = "x1";
  time_uplift(state, settings);
}

/// What follows each step of a drag.
void uplift_findings(benchmark::State& state) {
  const Outcome outcome = run(simulated_experiment(state.range()), experiment_roles());
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(make_findings(outcome, {.cost = 0.05, .value = 1, .cut_off = 40}));
}

/// Counts how often the default methods are right about an experiment with one effect for all.
void uplift_coverage(benchmark::State& state) {
  constexpr double effect = 0.3;
  const test::SimulatedDesign design = test::simulated_designs().at(static_cast<std::size_t>(state.range()));
  const Settings settings =
      settings_schema().read(changed(design.settings, {{"treatment", "t"}, {"control", "0"}, {"outcome", "y"}}));
  std::uint64_t seed = 1'000;
  for ([[maybe_unused]] auto iteration : state) {
    try {
      const ArmOutcome arm = run(design.table(++seed, effect), settings).arms.front();
      state.counters["held"] += arm.effect.low <= effect && effect <= arm.effect.high;
      state.counters["targeting_helps"] += arm.targeting_helps();
    } catch (const Refusal&) {
      state.counters["asked"] += 1;
    }
  }
  state.SetLabel(design.name);
}

BENCHMARK(uplift_coverage)
    ->DenseRange(0, static_cast<int>(test::simulated_designs().size()) - 1)
    ->Iterations(200)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(uplift_defaults)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(uplift_forest)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(uplift_existing_score)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(uplift_findings)->Arg(5'000)->Arg(50'000)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace assay::uplift
