#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/learn/features/features.h"
#include "core/learn/kernel.h"
#include "core/learn/predictor.h"
#include "core/learn/target.h"
#include "core/learn/trees/tree.h"

namespace assay::learn {

/// One input's part in a linear model. It averages zero over the training rows, so it is also its contribution.
struct LinearTerm {
  std::uint32_t input = 0;
  double offset = 0;
  double slope = 0;
  float low = 0;  ///< the number is held between these
  float high = 0;
  std::vector<double> effects;  ///< by bin; zero past the end

  double value(Cell cell) const {
    return offset + slope * std::clamp(cell.number, low, high) + (cell.bin < effects.size() ? effects[cell.bin] : 0);
  }
};

/// One score: the baseline plus every tree, every linear term and this output of every kernel.
struct Output {
  double baseline = 0;
  std::vector<Tree> trees;
  std::vector<LinearTerm> linear;
};

/// What boosting learns. Scores are in the target's units, but for a log link and classes (log-odds).
struct Ensemble {
  Loss loss = Loss::Squared;
  std::vector<Output> outputs;  ///< one, or with softmax one for each class
  std::vector<Kernel> kernels;
  bool never_negative = false;
};

/// A few training rows, against which the contributions of kernels are measured. Empty without kernels.
struct Background {
  std::uint32_t rows = 0;
  std::vector<Bin> bins;  ///< input by input
  std::vector<float> numbers;

  Cell cell(std::size_t row, std::size_t input) const {
    return {bins[input * rows + row], numbers[input * rows + row]};
  }
};

/// An ensemble that can be stored, and applied to any table through Features(model.encoding, table).
struct Model {
  Encoding encoding;
  Ensemble ensemble;
  Background background;

  std::vector<double> predict(const Features& features, std::span<const Row> rows, const Progress& progress) const;
  Contributions explain(const Features& features, std::span<const Row> rows, const Progress& progress) const;
  double explanation_cost(const Features& features) const;
};
static_assert(Predictor<Model>);

/// `rows` are those that the ensemble was fitted on.
Model make_model(const Features& features, Ensemble ensemble, std::span<const Row> rows);

/// Refuses a stored model that is not safe to apply. Call it after decoding one.
void validate(const Model& model);

/// Scores row by row, with `outputs.size()` for each row.
std::vector<double> raw_scores(const Ensemble& ensemble, const Features& features, std::span<const Row> rows,
                               const Progress& progress = {});

/// Turns scores into predictions in place: probabilities for classes, the mean for a log link, and never less than zero
/// for a target that never was.
void apply_link(const Ensemble& ensemble, std::span<double> scores);

/// raw_scores() with apply_link().
std::vector<double> predict(const Ensemble& ensemble, const Features& features, std::span<const Row> rows,
                            const Progress& progress = {});

}  // namespace assay::learn
