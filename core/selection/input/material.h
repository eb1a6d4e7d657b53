#pragma once

#include "core/base/random.h"
#include "core/evaluate/target.h"
#include "core/selection/input/feature.h"
#include "core/selection/input/matrix.h"
#include "core/study/study.h"

namespace assay::selection {

/// The target on a selection's training rows.
struct Response {
  evaluate::Task task = evaluate::Task::Regression;
  std::vector<double> values;  ///< numbers, or the indices of classes
  Matrix columns;     ///< the standardised number, zeros and ones, or such a column for each of several classes
  double centre = 0;  ///< what standardising took from a number
  double scale = 1;

  bool has_classes() const { return evaluate::has_classes(task); }
};

/// All that one selection may see. The rows that test it come without their target, so that it cannot leak.
struct Material {
  Table features;  ///< the training rows, and then the rows to predict
  std::size_t training = 0;
  Response response;         ///< empty without a target
  std::vector<Code> groups;  ///< of the training rows, where some must stay together
  int seed = default_seed;

  std::size_t width() const { return features.columns().size(); }
  std::size_t tested() const { return features.rows() - training; }
};

/// What material is cut from.
struct Source {
  const Table& table;
  const Names& features;
  const evaluate::Target* target = nullptr;
  const study::Study& study;
};

Material cut_material(const Source& source, const study::Split& split);

}  // namespace assay::selection
