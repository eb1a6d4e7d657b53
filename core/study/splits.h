#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/table/column.h"

namespace assay::study {

/// Rows of the table, in ascending order.
struct Split {
  Rows train;
  Rows test;
};

enum class Scheme {
  Folds,    ///< every row is tested once
  HoldOut,  ///< one split
  Time,     ///< a few cuts, after each of which the rows up to the next are tested
};

/// Study::split_plan() fills in what the rows demand.
struct SplitPlan {
  Scheme scheme = Scheme::Folds;
  int folds = 5;                     ///< fewer if there are fewer rows or groups
  std::optional<double> test_share;  ///< by default a fifth for a hold-out, and two fifths by time
  std::span<const double> strata;    ///< empty, or for each row of the table a small whole number, such as its class
  std::span<const Code> groups;      ///< empty, or for each row of the table: rows that share one stay on one side
  const Column* time = nullptr;      ///< numbers or dates, for Scheme::Time
  int seed = default_seed;
};

/// Splits `rows`, which are in ascending order. Neither side of a split is empty: where that cannot be, it refuses.
/// No row is tested twice.
std::vector<Split> make_splits(std::span<const Row> rows, const SplitPlan& plan);

/// The fold of each of `rows` under Scheme::Folds, for callers that cannot afford a list of rows for each fold.
std::vector<std::uint8_t> assign_folds(std::span<const Row> rows, const SplitPlan& plan);

/// The rows that any split tests, in ascending order.
Rows tested_rows(std::span<const Split> splits);

/// Merges each split's predictions of its own test rows, for the `tested` rows of them all.
std::vector<double> in_row_order(const Rows& tested, std::span<const Split> splits,
                                 std::span<const std::vector<double>> predicted);

/// A sentence for the method section.
std::string describe_splits(const SplitPlan& plan, std::span<const Split> splits);

}  // namespace assay::study
