#pragma once

#include <optional>

#include "core/learn/learners/basis.h"

namespace assay::learn {

/// How far apart rows are: on average, a squared distance of about 1.
struct KernelFrame {
  Kernel kernel;               ///< without landmarks or weights
  std::vector<double> shares;  ///< of each axis, in what the kernel gains
};

/// Right-angled axes for the most important inputs, with shares of the distance that are their importance to the power
/// of `focus`. Nothing if no input can take part.
std::optional<KernelFrame> frame_by_importance(const Training& training, std::span<const double> importance,
                                               double focus);

/// Gaussian bumps around landmark rows.
class KernelBasis final : public Basis {
 public:
  KernelBasis(const Training& training, KernelFrame frame, const KernelPlan& plan, Random random);
  KernelBasis(const KernelBasis&) = delete;

  const Kernel& kernel() const { return frame_.kernel; }

  std::size_t size() const override { return landmarks_.size(); }
  void evaluate(Row row, std::span<float> values) const override;
  void add_penalty(double strength, SymmetricMatrix& matrix) const override;
  std::vector<int> signs() const override { return {}; }
  void store(const BasisFit& fit, Ensemble& ensemble, std::span<double> gains) const override;

 private:
  const Features& features_;
  Rows landmarks_;
  KernelFrame frame_;
  KernelMetric metric_;
  double jitter_;  ///< outweighs the rounding of sums in single precision
};

}  // namespace assay::learn
