#include "core/attribution/models/bounded_quadratic.h"

#include <Eigen/Cholesky>

namespace assay::attribution {
namespace {

/// Alternates exact steps along each coordinate, which find the bounds that hold, with Newton's step in the free
/// coordinates, which copes with channels that nearly always appear together.
class BoundedQuadratic {
 public:
  BoundedQuadratic(std::span<const double> hessian, std::span<const double> gradient, std::span<const double> lowest)
      : size_(std::ssize(gradient)),
        hessian_(Eigen::Map<const Eigen::MatrixXd>(hessian.data(), size_, size_).selfadjointView<Eigen::Upper>()),
        lowest_(Eigen::Map<const Eigen::VectorXd>(lowest.data(), size_)),
        slope_(Eigen::Map<const Eigen::VectorXd>(gradient.data(), size_)),
        step_(Eigen::VectorXd::Zero(size_)) {}

  std::vector<double> minimise(const Progress& progress) {
    constexpr int round_limit = 30;
    for (int round = 0; round < round_limit; ++round) {
      progress.check();
      for (int pass = 0; pass < 3; ++pass) step_along_coordinates();
      if (step_in_free_coordinates() && bounds_hold()) break;
    }
    return {step_.begin(), step_.end()};
  }

 private:
  void step_along_coordinates() {
    for (Eigen::Index i = 0; i < size_; ++i) {
      const double target = std::max(lowest_[i], step_[i] - slope_[i] / hessian_(i, i));
      if (target != step_[i]) slope_ += (target - step_[i]) * hessian_.col(i);
      step_[i] = target;
    }
  }

  /// True if no bound was in the way.
  bool step_in_free_coordinates() {
    std::vector<Eigen::Index> free;
    for (Eigen::Index i = 0; i < size_; ++i) {
      if (step_[i] > lowest_[i]) free.push_back(i);
    }
    const Eigen::LLT<Eigen::MatrixXd> factors(Eigen::MatrixXd(hessian_(free, free)));
    if (factors.info() != Eigen::Success) return false;
    const Eigen::VectorXd free_step = factors.solve(Eigen::VectorXd(slope_(free)));
    Eigen::VectorXd direction = Eigen::VectorXd::Zero(size_);
    direction(free) = -free_step;

    const bool is_clear = ((step_ + direction).array() >= lowest_.array()).all();
    for (double length = 1; length > 1e-6; length /= 2) {
      const Eigen::VectorXd target = (step_ + length * direction).cwiseMax(lowest_);
      const Eigen::VectorXd move = target - step_;
      const Eigen::VectorXd bend = hessian_ * move;
      if (is_clear || move.dot(slope_ + bend / 2) < 0) {
        step_ = target;
        slope_ += bend;
        break;
      }
    }
    return is_clear;
  }

  bool bounds_hold() const { return (step_.array() > lowest_.array() || slope_.array() >= -1e-9).all(); }

  Eigen::Index size_;
  Eigen::MatrixXd hessian_;
  Eigen::VectorXd lowest_;
  Eigen::VectorXd slope_;
  Eigen::VectorXd step_;
};

}  // namespace

std::vector<double> minimise_bounded_quadratic(std::span<const double> hessian, std::span<const double> gradient,
                                               std::span<const double> lowest, const Progress& progress) {
  return BoundedQuadratic(hessian, gradient, lowest).minimise(progress);
}

}  // namespace assay::attribution
