#include "core/selection/models/components.h"

#include <fmt/format.h>

#include <Eigen/Eigenvalues>

namespace assay::selection {
namespace {

constexpr double least_variance = 1e-4;

std::vector<float> combination(const Terms& terms, std::span<const float> weights, std::size_t rows) {
  std::vector<float> sum(rows);
  for (std::size_t term = 0; term < terms.size(); ++term) add_scaled(sum, terms[term], weights[term]);
  return sum;
}

/// Leaves `direction` of unit length and at right angles to the basis, unless next to nothing of it lies outside.
bool make_orthonormal(std::vector<float>& direction, const Matrix& basis) {
  const float before = dot(direction, direction);
  // Twice, for rounding spoils the first pass.
  remove_projections(direction, basis);
  remove_projections(direction, basis);
  const float after = dot(direction, direction);
  if (after <= 1e-8F * before) return false;
  for (float& value : direction) value /= std::sqrt(after);
  return true;
}

/// The correlation matrix of the terms, seen from within a basis that holds its leading eigenvectors.
struct Projection {
  Matrix basis;
  Eigen::MatrixXd correlations;  ///< the lower triangle
};

/// Lanczos's method, which never forms the whole matrix. It is exact when `size` is the number of terms.
Projection project(const Terms& terms, std::size_t size, const Context& context) {
  const std::size_t rows = context.material().training;
  const auto order = static_cast<Eigen::Index>(size);
  Projection projection{.basis = Matrix(terms.size(), 0), .correlations = Eigen::MatrixXd::Zero(order, order)};
  Random random(static_cast<std::uint64_t>(context.material().seed));
  std::vector<float> direction(terms.size());
  for (Eigen::Index step = 0; step < order; ++step) {
    context.progress().check();
    while (!make_orthonormal(direction, projection.basis)) {
      for (float& value : direction) value = static_cast<float>(random.normal());
    }
    projection.basis.append(direction);
    const std::vector<float> scores = combination(terms, direction, rows);
    for (std::size_t term = 0; term < terms.size(); ++term)
      direction[term] = dot(scores, terms[term]) / static_cast<float>(rows);
    for (Eigen::Index axis = 0; axis <= step; ++axis) {
      projection.correlations(step, axis) = dot(direction, projection.basis[static_cast<std::size_t>(axis)]);
    }
  }
  return projection;
}

}  // namespace

Components principal_components(Context& context, const Features& features, std::size_t most) {
  const Terms terms = context.judge().design().terms(features);
  if (terms.empty()) return {};
  const auto [basis, correlations] = project(terms, std::min(terms.size(), 4 * most + 40), context);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(correlations);

  std::vector<double> shares;
  std::vector<Column> columns;
  // The eigenvalues rise.
  for (Eigen::Index place = correlations.rows() - 1; place >= 0 && shares.size() < most; --place) {
    if (solver.eigenvalues()[place] <= least_variance) break;
    context.progress().check();
    shares.push_back(solver.eigenvalues()[place] / static_cast<double>(terms.size()));
    std::vector<float> loadings(terms.size());
    for (Eigen::Index axis = 0; axis < correlations.rows(); ++axis) {
      add_scaled(loadings, basis[static_cast<std::size_t>(axis)],
                 static_cast<float>(solver.eigenvectors()(axis, place)));
    }
    const std::vector<float> scores = combination(terms, loadings, context.material().features.rows());
    columns.push_back(Column::of_numbers(fmt::format("Component {}", shares.size()), {scores.begin(), scores.end()}));
  }
  return {std::move(shares), Table(std::move(columns))};
}

}  // namespace assay::selection
