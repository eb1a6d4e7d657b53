#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/base/random.h"
#include "core/table/table.h"

/// Simulated tables in the shapes of business data. In each, `y` is the target.
namespace assay::test {

/// A table that is written row by row.
class TableMaker {
 public:
  void add(const std::string& name, double number) { cells(name).numbers.push_back(number); }
  void add(const std::string& name, std::string text) { cells(name).texts.push_back(std::move(text)); }
  void add_day(const std::string& name, double day) {
    cells(name).is_time = true;
    add(name, 86'400 * (19'000 + day));
  }

  Table table() const {
    std::vector<Column> made;
    for (const auto& [name, numbers, texts, is_time] : columns_) {
      made.push_back(!texts.empty() ? Column::of_texts(name, texts)
                     : is_time      ? Column::of_times(name, numbers)
                                    : Column::of_numbers(name, numbers));
    }
    return Table(made);
  }

 private:
  struct Cells {
    std::string name;
    std::vector<double> numbers;
    Names texts;
    bool is_time = false;
  };

  Cells& cells(const std::string& name) {
    const auto found = std::ranges::find(columns_, name, &Cells::name);
    return found == columns_.end() ? columns_.emplace_back(Cells{name}) : *found;
  }

  std::vector<Cells> columns_;
};

inline Table shuffled(const Table& table, std::uint64_t seed = 1) {
  Rows rows = all_rows(table.rows());
  Random(seed).shuffle(rows);
  return table.take(rows);
}

inline Table repeated(const Table& table, std::size_t times) {
  Rows rows;
  for (std::size_t time = 0; time < times; ++time) append(rows, all_rows(table.rows()));
  return table.take(rows);
}

/// Five unrelated numbers, from which `outcome` draws the target.
template <class Outcome>
Table independent_rows(std::size_t rows, std::uint64_t seed, Outcome outcome) {
  Random random(seed);
  TableMaker maker;
  for (std::size_t row = 0; row < rows; ++row) {
    std::array<double, 5> x{};
    for (std::size_t i = 0; i < x.size(); ++i)
      maker.add(std::string(1, static_cast<char>('a' + i)), x[i] = random.normal());
    maker.add("y", outcome(x, random));
  }
  return maker.table();
}

inline Table yes_or_no_rows(std::size_t rows, std::uint64_t seed, double strength = 1, double intercept = -0.7) {
  return independent_rows(rows, seed, [&](const auto& x, Random& random) -> double {
    return random.chance(sigmoid(intercept + strength * (x[0] + 0.6 * std::abs(x[1]) - 0.5 * x[2])));
  });
}

struct Panel {
  std::size_t people = 300;
  std::size_t visits = 4;
  std::string key;               ///< the name of a column of ids, if there is one
  bool outcome_changes = false;  ///< a number with a level for each person, in place of a fixed yes or no
};

/// Each person has a coarse `height`, `town`, `joined` and `plan`. `pulse` and `fasting` change from visit to visit.
inline Table panel_rows(const Panel& panel, std::uint64_t seed) {
  Random random(seed);
  TableMaker maker;
  for (std::size_t person = 0; person < panel.people; ++person) {
    const double height = random.normal();
    const double level = random.normal();
    const std::array fixed{random.below(12), random.below(90), random.below(4)};
    const bool is_ill = random.chance(sigmoid(-0.7 + height));
    for (std::size_t visit = 0; visit < panel.visits; ++visit) {
      if (!panel.key.empty()) maker.add(panel.key, fmt::format("P{}-{}", seed, person));
      maker.add("height", std::round(170 + 9 * height));
      maker.add("town", fmt::format("T{}", fixed[0]));
      maker.add("joined", static_cast<double>(fixed[1]));
      maker.add("plan", fmt::format("plan {}", fixed[2]));
      maker.add("pulse", random.normal(70, 8));
      maker.add("fasting", random.chance(0.5));
      maker.add("y", panel.outcome_changes ? height + level + random.normal(0, 0.5) : is_ill);
    }
  }
  return maker.table();
}

/// Claims by `depot`, `rows_a_day` for each day from `first_day` on. With a `wave`, three depots are much riskier for
/// twenty days at a time.
inline Table dated_rows(std::size_t first_day, std::size_t days, std::size_t rows_a_day, double wave,
                        std::uint64_t seed, std::uint64_t wave_seed) {
  Random random(seed, first_day);
  TableMaker maker;
  for (std::size_t day = first_day; day < first_day + days; ++day) {
    Rows depots = all_rows(12);
    Random(wave_seed, day / 20).shuffle(depots);
    for (std::size_t row = 0; row < rows_a_day; ++row) {
      const std::size_t place = random.below(depots.size());
      const double size = random.normal();
      maker.add_day("lodged", static_cast<double>(day));
      maker.add("depot", fmt::format("D{}", depots[place]));
      maker.add("size", size);
      maker.add("y", random.chance(sigmoid(-1.8 + 0.8 * size + (place < 3 ? wave : 0))));
    }
  }
  return maker.table();
}

}  // namespace assay::test
