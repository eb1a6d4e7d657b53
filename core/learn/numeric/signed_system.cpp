#include "core/learn/numeric/signed_system.h"

#include "core/numeric/bounded_quadratic.h"

namespace assay::learn {

SignedSystem::SignedSystem(SymmetricMatrix matrix, std::span<const int> signs) : factor_(std::move(matrix)) {
  factorise(factor_);
  for (std::size_t unknown = 0; unknown < signs.size(); ++unknown) {
    Constraint constraint{unknown, static_cast<double>(signs[unknown])};
    if (constraint.sign == 0) continue;
    constraint.response.resize(factor_.size);
    constraint.response[unknown] = constraint.sign;
    solve_factorised(factor_, constraint.response);
    // An undetermined unknown is solved as zero, whatever its multiplier.
    if (constraint.response[unknown] != 0) constraints_.push_back(std::move(constraint));
  }
}

void SignedSystem::solve(std::span<double> side, std::span<const double> bounds, const Progress& progress) const {
  solve_factorised(factor_, side);
  if (constraints_.empty()) return;
  std::vector<double> hessian;
  std::vector<double> slacks;
  for (const Constraint& one : constraints_) {
    slacks.push_back(one.sign * (side[one.unknown] - bounds[one.unknown]));
    for (const Constraint& other : constraints_) hessian.push_back(one.sign * other.response[one.unknown]);
  }
  const std::vector<double> multipliers =
      numeric::minimise_bounded_quadratic(hessian, slacks, std::vector<double>(slacks.size()), progress);
  for (std::size_t i = 0; i < multipliers.size(); ++i) {
    for (std::size_t unknown = 0; unknown < side.size(); ++unknown)
      side[unknown] += multipliers[i] * constraints_[i].response[unknown];
  }
}

}  // namespace assay::learn
