#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/learn/features/features.h"
#include "core/learn/trees/tree.h"

namespace assay::learn {

/// TreeSHAP for a batch of rows, with the encoding's columns as the players.
///
/// A leaf's part in a column's Shapley value is an integral over t in [0, 1] of a product with a factor for each other
/// column on its path: share + (follows - share) t, where `share` is the part of the training rows that the column's
/// splits let through, and `follows` is 1 if they let this row through. The product is a polynomial, so Gaussian
/// quadrature at a few points is exact, and one walk down and up the tree serves every leaf.
class TreeShap {
 public:
  static constexpr std::size_t batch_rows = 64;

  /// At most `batch_rows` rows.
  TreeShap(const Features& features, std::span<const Row> rows);

  void add(const Tree& tree);

  /// Summed over the trees added so far. `row` counts from the start of the batch.
  double contribution(std::size_t row, std::size_t column) const { return totals_[column][row]; }

  /// A number for each row of the batch.
  using Lanes = std::array<double, batch_rows>;

  struct QuadraturePoint {
    double place = 0;
    double weight = 0;
  };

 private:
  /// What the splits on one column, from the root to here, let through.
  struct Passage {
    double share = 1;
    const Lanes* follows = nullptr;  ///< null before the first such split
  };

  /// Room for the node being visited at one depth.
  struct Level {
    Lanes follows{};
    std::vector<Lanes> products;  ///< at each point, the factors of the path to this node
    std::vector<Lanes> sums;      ///< at each point, the sum over the leaves below of value times product
  };

  std::size_t column_at(const Tree& tree, std::size_t node) const;
  std::size_t most_columns_below(const Tree& tree, std::size_t node, std::size_t depth);
  void visit(const Tree& tree, std::size_t node, std::size_t depth);

  const Encoding& encoding_;
  std::vector<std::array<Bin, batch_rows>> bins_;  ///< by input
  std::vector<Lanes> totals_;                      ///< by column
  std::vector<Passage> passages_;                  ///< by column
  std::vector<bool> on_path_;                      ///< by column
  std::vector<Level> levels_;
  std::vector<std::vector<QuadraturePoint>> rules_;  ///< by their number of points
  std::span<const QuadraturePoint> points_;
};

/// The tree's mean over the training rows.
double expected_value(const Tree& tree);

}  // namespace assay::learn
