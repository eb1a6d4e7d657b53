// Block principal pivoting (Júdice and Pires 1994).

#include "core/numeric/bounded_quadratic.h"

#include <Eigen/Cholesky>

namespace assay::numeric {
namespace {

using Vector = Eigen::VectorXd;

/// Júdice and Pires's block pivoting: guess which bounds hold, solve for the other coordinates, and change every guess
/// that proves wrong. It takes a handful of rounds however many bounds there are, and however alike two channels are.
class BoundedQuadratic {
 public:
  BoundedQuadratic(std::span<const double> hessian, std::span<const double> gradient, std::span<const double> lowest)
      : size_(std::ssize(gradient)),
        hessian_(hessian.data(), size_, size_),
        gradient_(gradient.data(), size_),
        lowest_(lowest.data(), size_),
        is_held_(lowest_.array() == 0 && gradient_.array() > 0),
        workspace_(size_ * size_) {}

  std::vector<double> minimise(const Progress& progress) {
    constexpr int round_limit = 200;
    constexpr int patience = 5;
    std::size_t fewest_wrong = std::numeric_limits<std::size_t>::max();
    for (int round = 0, last_gain = 0; round < round_limit; ++round) {
      progress.check();
      solve_free_coordinates();
      std::vector<Eigen::Index> wrong = wrong_guesses();
      if (wrong.empty()) break;
      if (wrong.size() < fewest_wrong) std::tie(fewest_wrong, last_gain) = std::pair(wrong.size(), round);
      // Changing all at once can go round in circles; changing only the last cannot.
      if (round - last_gain > patience) wrong = {wrong.back()};
      for (const Eigen::Index i : wrong) is_held_[i] = !is_held_[i];
    }
    step_ = step_.cwiseMax(lowest_);
    return {step_.begin(), step_.end()};
  }

 private:
  Vector slope() const { return gradient_ + hessian_.selfadjointView<Eigen::Upper>() * step_; }

  void solve_free_coordinates() {
    std::vector<Eigen::Index> free;
    for (Eigen::Index i = 0; i < size_; ++i) {
      if (!is_held_[i]) free.push_back(i);
    }
    step_ = is_held_.select(lowest_, 0);
    Eigen::Map<Eigen::MatrixXd> among_free(workspace_.data(), std::ssize(free), std::ssize(free));
    among_free = hessian_(free, free).transpose();
    const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factors(among_free);
    if (factors.info() != Eigen::Success) return;
    const Vector all_slopes = slope();
    const Vector free_step = factors.solve(Vector(all_slopes(free)));
    step_(free) = -free_step;
  }

  std::vector<Eigen::Index> wrong_guesses() const {
    const Vector slopes = slope();
    std::vector<Eigen::Index> wrong;
    for (Eigen::Index i = 0; i < size_; ++i) {
      if (is_held_[i] ? slopes[i] < -1e-9 * std::sqrt(hessian_(i, i)) : step_[i] < lowest_[i]) wrong.push_back(i);
    }
    return wrong;
  }

  Eigen::Index size_;
  Eigen::Map<const Eigen::MatrixXd> hessian_;  ///< read by columns, so its upper triangle is the one filled in
  Eigen::Map<const Vector> gradient_;
  Eigen::Map<const Vector> lowest_;
  Eigen::Array<bool, Eigen::Dynamic, 1> is_held_;
  Vector workspace_;
  Vector step_;
};

}  // namespace

std::vector<double> minimise_bounded_quadratic(std::span<const double> hessian, std::span<const double> gradient,
                                               std::span<const double> lowest, const Progress& progress) {
  return BoundedQuadratic(hessian, gradient, lowest).minimise(progress);
}

}  // namespace assay::numeric
