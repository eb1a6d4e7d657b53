#pragma once

#include <limits>
#include <span>
#include <vector>

#include "core/learn/model.h"

namespace assay::learn {

/// Estimates a kernel's Shapley values. Each walk starts at a background row and takes on the explained row's columns
/// one by one, in a seeded order of its own, crediting each column with the change that it makes. Every row takes the
/// same walks, so like rows get like contributions.
///
/// A squared distance has a part for each column, so the parts that a walk has yet to replace are added up once for all
/// rows.
class PermutationShap {
 public:
  PermutationShap(const Kernel& kernel, const Model& model);

  /// The kernel's mean over the rows that the walks start from.
  double baseline(std::size_t output) const { return baselines_[output]; }

  /// Adds to `values`, by output and then column, parts that sum to the kernel's value less its baseline.
  void add(const Features& features, Row row, std::span<double> values) const;

  /// The multiplications that one row takes, for each output.
  static std::size_t work(const Kernel& kernel, const Model& model);

 private:
  /// The axes of one column.
  struct Player {
    std::size_t column = 0;
    std::vector<std::size_t> axes;
  };

  struct Walk {
    std::vector<std::size_t> order;  ///< of the players
    std::vector<float> places;       ///< of the row that it starts at
    std::vector<float> unreplaced;   ///< by step and landmark: the parts of the landmark and of the later players
    std::vector<double> start;       ///< by output
  };

  /// Each player's part in the squared distance to each landmark.
  std::vector<float> parts_at(std::span<const float> places) const;
  std::vector<double> exact_values(std::span<const float> places) const;

  Walk plan_walk(const Background& background, std::size_t row, std::vector<std::size_t> order) const;
  std::vector<double> walk_all(std::span<const float> places) const;

  const Kernel& kernel_;
  KernelMetric metric_;
  std::vector<Player> players_;
  std::vector<std::vector<float>> weights_;  ///< by output and landmark, in units of `weight_unit_`
  double weight_unit_ = std::numeric_limits<double>::min();
  std::vector<Walk> walks_;
  std::vector<double> baselines_;
};

}  // namespace assay::learn
