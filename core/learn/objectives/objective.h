#pragma once

#include <span>
#include <vector>

#include "core/learn/fitting/layout.h"
#include "core/learn/numeric/buffer.h"
#include "core/learn/numeric/moments.h"
#include "core/learn/objectives/losses.h"

namespace assay::learn {

/// A number for each output and position.
class ScoreMatrix {
 public:
  ScoreMatrix(std::size_t outputs, std::size_t rows) : rows_(rows), cells_(outputs * rows) {}

  std::span<float> of(std::size_t output) { return {cells_.data() + output * rows_, rows_}; }
  std::span<const float> of(std::size_t output) const { return {cells_.data() + output * rows_, rows_}; }

 private:
  std::size_t rows_;
  Buffer<float> cells_;
};

/// A target and its loss, by position in a layout. Numbers are rescaled to about 1 and weights to a mean of 1, so that
/// single precision and the same defaults serve any units.
class Objective {
 public:
  Objective(const Target& target, const Layout& layout);

  Loss loss() const { return shape_.loss; }
  std::size_t outputs() const { return baselines_.size(); }
  std::span<const float> weights() const { return weights_; }
  double weight_of(Range range) const;

  /// The best constant score.
  double baseline(std::size_t output) const { return baselines_[output]; }
  ScoreMatrix baseline_scores() const;

  /// A model's score is centre + scale × the score here.
  Spread score_units() const;

  /// True where scores are logarithms, so that a large step is never wise.
  bool is_logarithmic() const;

  /// For the positions outside `held_out`. Returns the Hessian of a unit of weight, on average.
  double set_derivatives(const ScoreMatrix& scores, Range held_out, ScoreMatrix& gradients,
                         ScoreMatrix& hessians) const;

  /// The weighted sum of losses.
  double loss_of(const ScoreMatrix& scores, Range range) const;

  /// A mean loss as the learning curve shows it.
  double readable(double mean_loss) const;

 private:
  void set_weights(const Target& target, const Rows& rows);
  void set_targets(const Target& target, const Rows& rows);
  void set_baselines(std::size_t outputs);
  float typical_residual(const ScoreMatrix& scores, Range held_out) const;
  std::span<const Range> queries_from(Range range) const;
  Batch batch_of(const ScoreMatrix& scores, std::size_t begin, std::size_t end) const;
  void set_range(const LossShape& shape, const ScoreMatrix& scores, Range range, ScoreMatrix& gradients,
                 ScoreMatrix& hessians) const;

  LossShape shape_;
  Spread units_;
  std::vector<float> targets_;
  std::vector<float> weights_;
  std::vector<Range> queries_;
  std::vector<double> baselines_;
};

}  // namespace assay::learn
