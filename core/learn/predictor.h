#pragma once

#include <concepts>
#include <span>
#include <vector>

#include "core/learn/features/features.h"

namespace assay::learn {

/// How much each column moved each row's score. For every row and output, the baseline and the columns add up to it.
struct Contributions {
  std::size_t columns = 0;        ///< those of the model's encoding
  std::vector<double> baselines;  ///< for each output: the score of an average training row
  std::vector<double> values;     ///< by row, then output, then column

  std::span<const double> of(std::size_t row, std::size_t output = 0) const {
    return std::span(values).subspan((row * baselines.size() + output) * columns, columns);
  }
};

/// A fitted model of any analysis, as testing, scoring and explaining see it. It is plain data, so that it can be
/// stored. `features` has the encoding that it was fitted with.
template <class Model>
concept Predictor =
    requires(const Model& model, const Features& features, std::span<const Row> rows, const Progress& progress) {
      /// Row by row, with one for each output.
      { model.predict(features, rows, progress) } -> std::same_as<std::vector<double>>;

      /// Shapley values that add up to the prediction, or for a class to its log-odds.
      { model.explain(features, rows, progress) } -> std::same_as<Contributions>;

      /// Roughly the seconds of one core that explaining a row takes, by the model's size and never by the clock.
      { model.explanation_cost(features) } -> std::same_as<double>;
    };

}  // namespace assay::learn
