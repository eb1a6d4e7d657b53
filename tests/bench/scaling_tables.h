#pragma once

#include <fmt/format.h>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/table/table.h"

/// Simulated tables of any size, and the roles of their columns.
namespace assay {

/// Normal features, 85% treated, and a yes/no outcome that depends on four features and the treatment.
inline Table scaling_experiment(std::size_t rows, std::size_t features) {
  std::vector<std::vector<double>> x(features, std::vector<double>(rows));
  parallel_for(features, [&](std::size_t feature) {
    Random random(default_seed, feature + 1);
    for (double& value : x[feature]) value = random.normal();
  });
  Random random(default_seed);
  std::vector<double> treated(rows);
  std::vector<double> outcome(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    treated[row] = random.chance(0.85) ? 1 : 0;
    const double effect = x[1][row] > 0.5 ? 0.8 : 0.1;
    outcome[row] = random.chance(sigmoid(-2 + x[0][row] + x[2][row] * x[3][row] / 2 + treated[row] * effect)) ? 1 : 0;
  }
  std::vector<Column> columns = {Column::of_numbers("t", std::move(treated)),
                                 Column::of_numbers("y", std::move(outcome))};
  for (std::size_t i = 0; i < features; ++i)
    columns.push_back(Column::of_numbers(fmt::format("x{}", i), std::move(x[i])));
  return Table(std::move(columns));
}

/// Four touches to a user on average, in no order, of which one in eighty converts.
inline Table scaling_log(std::size_t rows, std::size_t channels) {
  Random random(default_seed);
  std::map<std::string, std::vector<double>> numbers;
  for (std::size_t row = 0; row < rows; ++row) {
    const double channel = std::floor(std::pow(static_cast<double>(channels + 1), random.uniform()));
    numbers["user"].push_back(static_cast<double>(random.below(rows / 4)));
    numbers["time"].push_back(std::floor(random.uniform(1.7e9, 1.71e9)));
    numbers["channel"].push_back(channel);
    numbers["converted"].push_back(random.chance(std::fmod(channel, 2) == 0 ? 0.02 : 0.0075) ? 1 : 0);
  }
  std::vector<Column> columns;
  for (auto& [name, cells] : numbers) columns.push_back(Column::of_numbers(name, std::move(cells)));
  return Table(std::move(columns));
}

inline const Values to_predict = {{"target", "y"}};
inline const Values to_target = {{"treatment", "t"}, {"control", "0"}, {"outcome", "y"}};
inline const Values to_credit = {
    {"user", "user"}, {"time", "time"}, {"channel", "channel"}, {"converted", "converted"}};

}  // namespace assay
