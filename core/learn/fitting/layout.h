#pragma once

#include <span>
#include <vector>

#include "core/learn/target.h"
#include "core/table/column.h"

namespace assay::learn {

/// A stretch of positions in a Layout.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  bool contains(std::size_t position) const { return position >= begin && position < end; }
};

/// The rows of a fit, ordered so that each fold, and each query, is one stretch. Booster k is blind to fold k.
struct Layout {
  Rows rows;
  std::vector<Range> folds;    ///< just one when nothing is held out
  std::vector<Range> queries;  ///< for ranking
  std::size_t boosters = 1;

  bool holds_out() const { return folds.size() > 1; }
  Range held_out(std::size_t booster) const { return holds_out() ? folds[booster] : Range{}; }

  /// Some of the rows that a booster fits, on which its training loss is measured.
  Range training_sample(std::size_t booster) const { return folds[(booster + 1) % folds.size()]; }
};

/// Leaves out rows without weight. There may be fewer folds and boosters than asked, if the rows or groups are few.
Layout lay_out(const Target& target, std::span<const Row> rows, std::size_t folds, std::size_t boosters,
               std::uint64_t seed);

}  // namespace assay::learn
