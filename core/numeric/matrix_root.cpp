#include "core/numeric/matrix_root.h"

#include <Eigen/Eigenvalues>

namespace assay::numeric {

std::vector<double> symmetric_root(std::span<const double> matrix, std::size_t size) {
  const auto rows = static_cast<Eigen::Index>(size);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(Eigen::MatrixXd::Map(matrix.data(), rows, rows));
  // Rounding can leave an eigenvalue just below zero.
  const Eigen::MatrixXd half =
      solver.eigenvectors() * solver.eigenvalues().cwiseMax(0).cwiseSqrt().cwiseSqrt().asDiagonal();
  std::vector<double> root(matrix.size());
  Eigen::MatrixXd::Map(root.data(), rows, rows) = half.lazyProduct(half.transpose());
  return root;
}

}  // namespace assay::numeric
