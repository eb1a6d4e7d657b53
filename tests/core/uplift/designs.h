#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/shapes.h"

/// Simulated experiments in the shapes of business data. In each, `t` is the treatment, and it adds `effect` to the
/// outcome `y` of every row.
namespace assay::test {

struct Trial {
  Trial(std::uint64_t seed, double gain) : random(seed), effect(gain) {}

  /// A row whose outcome lies about `level`, with two features.
  void add(bool treated, double level) {
    const double x = random.uniform();
    maker.add("x", x);
    maker.add("z", random.uniform());
    maker.add("t", treated);
    maker.add("y", random.normal(level + x + (treated ? effect : 0)));
  }

  Random random;
  double effect;
  TableMaker maker;
};

/// Clinics with better outcomes treat a larger share.
inline Table within_clinics(std::uint64_t seed, double effect, int clinics, int patients) {
  Trial trial(seed, effect);
  for (int clinic = 0; clinic < clinics; ++clinic) {
    const double level = trial.random.normal(clinic % 2);
    for (int patient = 0; patient < patients; ++patient) {
      trial.maker.add("clinic", fmt::format("C{}", clinic));
      trial.add(trial.random.chance(clinic % 2 ? 0.75 : 0.25), level);
    }
  }
  return shuffled(trial.maker.table(), seed);
}

inline Table matched_pairs(std::uint64_t seed, double effect) {
  Trial trial(seed, effect);
  for (int pair = 0; pair < 150; ++pair) {
    const double level = trial.random.normal(0, 5);
    for (const bool treated : {true, false}) {
      trial.maker.add("twins", pair);
      trial.add(treated, level);
    }
  }
  return trial.maker.table();
}

/// Whole schools, of unequal sizes, are treated. The column that tells them apart holds plain numbers.
inline Table by_schools(std::uint64_t seed, double effect, int schools) {
  Trial trial(seed, effect);
  for (int school = 0; school < schools; ++school) {
    const double level = trial.random.normal(0, 0.7);
    for (auto pupils = 20 + trial.random.below(60); pupils > 0; --pupils) {
      trial.maker.add("site", 100 + 7 * school);
      trial.add(school % 2 == 1, level);
    }
  }
  return shuffled(trial.maker.table(), seed);
}

/// The treated share and the outcome both rise down the file, smoothly or in three steps. `stamp` adds to each row.
inline Table ramp_up(std::uint64_t seed, double effect, bool in_steps,
                     const std::function<void(TableMaker&, int)>& stamp = {}) {
  constexpr int rows = 1'500;
  Trial trial(seed, effect);
  for (int row = 0; row < rows; ++row) {
    const double time = in_steps ? std::floor(3.0 * row / rows) / 2 : static_cast<double>(row) / rows;
    if (stamp) stamp(trial.maker, row);
    trial.add(trial.random.chance(0.1 + 0.5 * time), 2 * time);
  }
  return trial.maker.table();
}

/// Each member is in one arm, and has from one to six visits with outcomes of their own.
inline Table repeat_visits(std::uint64_t seed, double effect) {
  Trial trial(seed, effect);
  for (int member = 0; member < 300; ++member) {
    const double level = trial.random.normal();
    const bool treated = trial.random.chance(0.5);
    for (auto visits = 1 + trial.random.below(6); visits > 0; --visits) {
      trial.maker.add("card", fmt::format("M{}", member));
      trial.add(treated, level);
    }
  }
  return shuffled(trial.maker.table(), seed);
}

/// A faulty join has tripled the treated rows with the best outcomes. No column names the people.
inline Table copied_winners(std::uint64_t seed, double effect) {
  Trial trial(seed, effect);
  for (int row = 0; row < 800; ++row) trial.add(trial.random.chance(0.5), 0);
  const Table table = trial.maker.table();
  Rows rows = all_rows(table.rows());
  for (Row row = 0; row < table.rows(); ++row) {
    if (table.column("t").numbers()[row] == 1 && table.column("y").numbers()[row] > 1) append(rows, {row, row});
  }
  return shuffled(table.take(rows), seed);
}

/// Not randomised. No one with `x` below a half is treated and, if `both_ends`, everyone above 0.85 is.
inline Table little_overlap(std::uint64_t seed, const std::function<double(double x)>& effect, bool both_ends) {
  Random random(seed);
  TableMaker maker;
  for (int row = 0; row < 2'000; ++row) {
    const double x = random.uniform();
    const bool treated = x > 0.5 && (random.chance(0.4) || (both_ends && x > 0.85));
    maker.add("x", x);
    maker.add("z", random.uniform());
    maker.add("t", treated);
    maker.add("y", random.normal(4 * x * x + (treated ? effect(x) : 0)));
  }
  return maker.table();
}

struct SimulatedDesign {
  std::string name;
  std::function<Table(std::uint64_t seed, double effect)> table;
  Values settings;  ///< the answer, where there is a question
};

inline std::vector<SimulatedDesign> simulated_designs() {
  const Values within = {{"within", Names{"clinic"}}};
  const Values observational = {{"design", std::string("observational")}};
  const auto overlap = [](bool both_ends) {
    return [=](auto seed, double effect) { return little_overlap(seed, [=](double) { return effect; }, both_ends); };
  };
  return {
      {"within 150 small clinics", [](auto seed, auto effect) { return within_clinics(seed, effect, 150, 8); }, within},
      {"within 6 large clinics", [](auto seed, auto effect) { return within_clinics(seed, effect, 6, 200); }, within},
      {"matched pairs", matched_pairs, {{"within", Names{"twins"}}}},
      {"by 30 schools", [](auto seed, auto effect) { return by_schools(seed, effect, 30); }},
      {"by 10 schools", [](auto seed, auto effect) { return by_schools(seed, effect, 10); }},
      {"a smooth ramp", [](auto seed, auto effect) { return ramp_up(seed, effect, false); }},
      {"a ramp in steps", [](auto seed, auto effect) { return ramp_up(seed, effect, true); }},
      {"repeat visits", repeat_visits},
      {"copied rows", copied_winners},
      {"no treated at one end", overlap(false), observational},
      {"one arm at either end", overlap(true), observational}};
}

}  // namespace assay::test
