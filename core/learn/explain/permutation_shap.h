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
/// A bump is a product with a factor for each column, so the factors that a walk has yet to replace are multiplied out
/// once for all rows, and a step costs no exponentials.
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
    std::vector<const KernelAxis*> axes;
  };

  struct Walk {
    std::vector<std::size_t> order;  ///< of the players
    std::vector<float> unreplaced;   ///< by step and landmark: the product of the factors of the later players
    std::vector<double> start;       ///< by output
  };

  /// Each player's factor in each landmark's bump.
  template <class CellOf>
  std::vector<float> factors(CellOf cell_of) const;
  template <class CellOf>
  std::vector<double> exact_values(CellOf cell_of) const;

  Walk plan_walk(const Background& background, std::size_t row, std::vector<std::size_t> order) const;
  std::vector<double> walk_all(const std::vector<float>& own) const;

  const Kernel& kernel_;
  std::vector<Player> players_;
  std::vector<std::vector<float>> weights_;  ///< by output and landmark, in units of `weight_unit_`
  double weight_unit_ = std::numeric_limits<double>::min();
  std::vector<Walk> walks_;
  std::vector<double> baselines_;
};

}  // namespace assay::learn
