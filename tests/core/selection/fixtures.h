#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/selection/models/attempt.h"
#include "core/selection/run.h"
#include "core/selection/selection.h"
#include "tests/support/catch.h"

/// Simulated tables whose truth is known.
namespace assay::test {

using Numbers = std::vector<double>;

class Simulation {
 public:
  Simulation(std::size_t rows, std::uint64_t seed) : rows_(rows), random_(seed) {}

  double noise() { return random_.normal(); }

  /// Adds the column whose cell is `cell` of each row.
  Numbers add(const std::string& name, const std::function<double(std::size_t row)>& cell) {
    Numbers numbers(rows_);
    for (std::size_t row = 0; row < rows_; ++row) numbers[row] = cell(row);
    columns_.push_back(Column::of_numbers(name, numbers));
    return numbers;
  }

  Numbers add_normal(const std::string& name) {
    return add(name, [&](std::size_t /*row*/) { return noise(); });
  }

  void add_noise_columns(int count) {
    for (int i = 0; i < count; ++i) add_normal(fmt::format("noise{}", i));
  }

  void add_texts(const std::string& name, const std::function<std::string(std::size_t row)>& cell) {
    Names texts;
    for (std::size_t row = 0; row < rows_; ++row) texts.push_back(cell(row));
    columns_.push_back(Column::of_texts(name, texts));
  }

  Table table() const { return Table(columns_); }

 private:
  std::size_t rows_;
  Random random_;
  std::vector<Column> columns_;
};

/// y = 2a - b + c and noise. Each signal has a near copy at another scale and sign, named with a 2.
inline Table planted_table(std::size_t rows = 400, int noise_columns = 8) {
  Simulation simulation(rows, 1);
  std::vector<Numbers> signals;
  for (const std::string& name : Names{"a", "b", "c"}) {
    signals.push_back(simulation.add_normal(name));
    simulation.add(name + "2",
                   [&](std::size_t row) { return -100 * (signals.back()[row] + 0.1 * simulation.noise()); });
  }
  simulation.add_noise_columns(noise_columns);
  simulation.add("y", [&](std::size_t row) {
    return 2 * signals[0][row] - signals[1][row] + signals[2][row] + 0.5 * simulation.noise();
  });
  return simulation.table();
}

inline const Values on_y = {{"target", "y"}};

inline selection::Settings aimed_at(const std::string& target,
                                    selection::Method method = selection::Method::Hierarchy) {
  selection::Settings settings{.method = method};
  settings.target = target;
  return settings;
}

/// The kept names' first letters, sorted: "abc" for one of each planted signal.
inline std::string initials(const Names& names) {
  std::string letters;
  for (const std::string& name : names) letters += name.front();
  std::ranges::sort(letters);
  return letters;
}

inline Names kept_names(const selection::Outcome& outcome) { return outcome.names(outcome.kept()); }

inline Action action_starting(const Findings& findings, const std::string& label) {
  for (const Section& section : findings.sections) {
    std::vector<Action> actions = section.actions;
    for (const Figure& figure : section.figures) append(actions, figure.actions);
    for (const Action& action : actions) {
      if (action.label.starts_with(label)) return action;
    }
  }
  FAIL("no action starts with " << label);
  return {};
}

/// Every row for training, and every column but the target as a feature.
inline selection::Material material_of(const Table& table, const std::string& target_name = {},
                                       std::optional<evaluate::Task> task = {}) {
  Names features = table.names();
  std::erase(features, target_name);
  Names notes;
  std::optional<evaluate::Target> target;
  if (!target_name.empty()) target = evaluate::read_target(table, {target_name, task}, notes);
  return selection::cut_material({table, features, target ? &*target : nullptr, {}}, {.train = all_rows(table.rows())});
}

}  // namespace assay::test
