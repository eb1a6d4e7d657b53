#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/table/column.h"

namespace assay::evaluate {

/// Rows of the table, in ascending order.
struct Split {
  Rows train;
  Rows test;
};

enum class Scheme {
  Folds,    ///< every row is tested once
  HoldOut,  ///< one split
  Time,     ///< one split, in which the latest rows are tested
};

/// Folds below 5,000 rows, and a hold-out from there on.
Scheme default_scheme(std::size_t rows);

struct SplitPlan {
  Scheme scheme = Scheme::Folds;
  int folds = 5;  ///< fewer if there are fewer rows or groups
  double test_share = 0.2;
  std::span<const double> strata;  ///< empty, or for each row of the table a small whole number, such as its class
  const Column* groups = nullptr;  ///< rows that share a value stay on one side; a blank is a group of its own
  const Column* time = nullptr;    ///< numbers or dates, for Scheme::Time
  int seed = default_seed;
};

/// Splits `rows`, which are in ascending order. Neither side of a split is empty: where that cannot be, it refuses.
/// By time, rows without a time are on neither side, nor are the later rows of a group seen in training.
std::vector<Split> make_splits(std::span<const Row> rows, const SplitPlan& plan);

/// The fold of each of `rows` under Scheme::Folds, for callers that cannot afford a list of rows for each fold.
std::vector<std::uint8_t> assign_folds(std::span<const Row> rows, const SplitPlan& plan);

/// The group of each of `rows`, numbered from 0 in order of appearance. Each blank is a group of its own.
std::vector<Code> group_codes(const Column& column, std::span<const Row> rows);

/// The rows that any split tests, in ascending order.
Rows tested_rows(std::span<const Split> splits);

/// A sentence for the method section.
std::string describe_splits(const SplitPlan& plan, std::span<const Split> splits);

}  // namespace assay::evaluate
