#pragma once

#include <cmath>
#include <functional>

#include "core/learn/boost.h"

namespace assay::test {

/// Columns x0, x1 and so on, uniform on -1 to 1.
inline Table uniform_table(std::size_t rows, std::size_t columns, std::uint64_t seed = 1) {
  Random random(seed);
  std::vector<Column> all;
  for (std::size_t column = 0; column < columns; ++column) {
    std::vector<double> numbers(rows);
    for (double& number : numbers) number = random.uniform(-1, 1);
    all.push_back(Column::of_numbers("x" + std::to_string(column), std::move(numbers)));
  }
  return Table(std::move(all));
}

inline learn::Features features_of(const Table& table) { return {table, table.names(), all_rows(table.rows())}; }

/// A target that depends on the first two columns.
inline learn::Target target_of(const Table& table, learn::Loss loss,
                               const std::function<double(double, double, Random&)>& value) {
  Random random(7);
  learn::Target target{.loss = loss};
  for (std::size_t row = 0; row < table.rows(); ++row) {
    target.values.push_back(value(table.columns()[0].numbers()[row], table.columns()[1].numbers()[row], random));
  }
  return target;
}

inline learn::Model model_of(const Table& table, const learn::Target& target,
                             const learn::BoostSettings& settings = {}) {
  const learn::Features features = features_of(table);
  const Rows rows = all_rows(table.rows());
  return learn::make_model(features, learn::fit(features, target, rows, settings).ensemble, rows);
}

inline std::vector<double> predict(const learn::Model& model, const Table& table) {
  return learn::predict(model.ensemble, learn::Features(model.encoding, table), all_rows(table.rows()));
}

/// The predictions of a model of two columns, at one point.
inline std::vector<double> predicted_at(const learn::Model& model, double x0, double x1) {
  return predict(model, Table({Column::of_numbers("x0", {x0}), Column::of_numbers("x1", {x1})}));
}

}  // namespace assay::test
