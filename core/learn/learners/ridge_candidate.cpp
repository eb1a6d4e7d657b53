#include "core/learn/learners/ridge_candidate.h"

#include <bit>
#include <cmath>
#include <numeric>

#include "core/base/parallel.h"
#include "core/base/vectorised.h"

namespace assay::learn {
namespace {

/// The gradient of the squared ε-insensitive loss: each residual is moved towards zero by ε.
ASSAY_VECTORISED void shrink_residuals(const float* gradients, const float* weights, float epsilon, float* residuals,
                                       std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const float beyond = std::abs(gradients[i]) - epsilon * weights[i];
    residuals[i] = beyond > 0 ? std::copysign(beyond, -gradients[i]) : 0;
  }
}

/// Sums along a direction, from which its step is chosen.
struct LineSums {
  double slope = 0;
  double curvature = 0;
  double squares = 0;
  double largest = 0;
};

ASSAY_VECTORISED void add_line_sums(LineSums& sums, const float* direction, const float* gradients,
                                    const float* hessians, const float* weights, std::size_t count) {
  std::array<float, BasisMatrix::block_rows> squares;
  std::int32_t largest = 0;  // positive floats are ordered as their bits are
  for (std::size_t i = 0; i < count; ++i) {
    squares[i] = direction[i] * direction[i];
    largest = std::max(largest, std::bit_cast<std::int32_t>(squares[i]));
  }
  sums.slope += dot(direction, gradients, count);
  sums.curvature += dot(squares.data(), hessians, count);
  sums.squares += dot(squares.data(), weights, count);
  sums.largest = std::max<double>(sums.largest, std::sqrt(std::bit_cast<float>(largest)));
}

ASSAY_VECTORISED void take_step(const float* before, float length, float* direction, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) direction[i] = before[i] + length * direction[i];
}

/// All boosters and outputs are fitted together, as the "lines" of one matrix, so that the design is read only twice.
class RidgeCandidate final : public Candidate {
 public:
  RidgeCandidate(const Training& training, const RidgePlan& plan, const RidgeEquations& equations)
      : training_(training),
        plan_(plan),
        equations_(equations),
        design_(equations.design),
        signs_(equations.signs),
        outputs_(training.objective.outputs()),
        lines_(training.layout.boosters * outputs_),
        directions_(lines_ * design_.width()),
        lengths_(lines_),
        totals_(lines_ * design_.width()) {}

  double propose(std::span<const Booster> boosters, std::span<ScoreMatrix> proposed, Random /*random*/) override {
    const std::vector<double> sides = project(boosters);
    std::vector<double> explained(lines_);
    parallel_for(lines_, [&](std::size_t line) {
      explained[line] = solve(line, &sides[line * design_.width()], boosters[line / outputs_].curvature);
    });
    for_blocks(Blocks::Proposed,
               [&](const BasisMatrix::Block& block, Scratch& scratch) { set_directions(block, proposed, scratch); });
    std::vector<double> gains(lines_);
    parallel_for(lines_, [&](std::size_t line) {
      gains[line] = choose_length(line, boosters[line / outputs_], proposed[line / outputs_], explained[line]);
    });
    for_blocks(Blocks::Proposed,
               [&](const BasisMatrix::Block& block, Scratch&) { take_steps(block, boosters, proposed); });
    const double kept_share =
        static_cast<double>(design_.kept_blocks().size()) / static_cast<double>(design_.blocks().size());
    latest_gain_ = std::accumulate(gains.begin(), gains.end(), 0.0) / kept_share;
    return latest_gain_;
  }

  void accept(std::span<const Booster> boosters, std::span<ScoreMatrix> proposed) override {
    for_blocks(Blocks::Others, [&](const BasisMatrix::Block& block, Scratch& scratch) {
      set_directions(block, proposed, scratch);
      take_steps(block, boosters, proposed);
    });
    Step& step = kept_.emplace_back(Step{std::vector<double>(outputs_ * design_.width()), latest_gain_});
    for (std::size_t i = 0; i < totals_.size(); ++i) {
      const double change = static_cast<double>(lengths_[i / design_.width()]) * directions_[i];
      totals_[i] += change;
      step.weights[i % step.weights.size()] += change;
    }
  }

  void store(std::size_t steps, Ensemble& ensemble, std::span<double> gains) override {
    if (steps == 0) return;
    BasisFit fit{.weights = std::vector(outputs_, std::vector<double>(design_.unknowns())), .means = equations_.means};
    for (const Step& step : std::span(kept_).first(steps)) {
      fit.gain += step.gain;
      for (std::size_t output = 0; output < outputs_; ++output) {
        std::vector<double>& weights = fit.weights[output];
        std::transform(weights.begin(), weights.end(), &step.weights[output * design_.width()], weights.begin(),
                       std::plus());
      }
    }
    for (std::size_t output = 0; output < outputs_; ++output) {
      std::vector<double>& weights = fit.weights[output];
      for (double& weight : weights) weight *= training_.step_scale();
      ensemble.outputs[output].baseline += weights.back();
      weights.pop_back();
      for (std::size_t i = 0; i < signs_.size(); ++i) {
        if (signs_[i] * weights[i] < 0) weights[i] = 0;  // by rounding alone
      }
    }
    equations_.basis->store(fit, ensemble, gains);
  }

 private:
  struct Step {
    std::vector<double> weights;  ///< for each output and function, summed over the boosters
    double gain = 0;
  };

  struct Scratch {
    Buffer<float> cells;
    std::vector<float> lines;
  };

  /// A proposal needs only the blocks that are kept or held out. The others wait until it is accepted.
  enum class Blocks { Proposed, Others };

  template <class Visit>
  void for_blocks(Blocks wanted, Visit visit) const {
    const Layout& layout = training_.layout;
    parallel_blocks(design_.blocks().size(), 2, [&](std::size_t begin, std::size_t end) {
      training_.progress.check();
      Scratch scratch;
      for (const BasisMatrix::Block& block : std::span(design_.blocks()).subspan(begin, end - begin)) {
        const bool is_held_out = layout.holds_out() && block.fold < layout.boosters;
        const Blocks own = block.is_kept() || is_held_out ? Blocks::Proposed : Blocks::Others;
        if (own == wanted) visit(block, scratch);
      }
    });
  }

  /// The right-hand sides: each function's product with each line's residuals.
  std::vector<double> project(std::span<const Booster> boosters) const {
    std::vector<float> epsilons(lines_);
    for (std::size_t line = 0; plan_.epsilon > 0 && line < lines_; ++line) {
      const std::span<const float> gradients = boosters[line / outputs_].gradients.of(line % outputs_);
      const double squares = dot(gradients.data(), gradients.data(), gradients.size());
      epsilons[line] = static_cast<float>(plan_.epsilon * std::sqrt(squares / static_cast<double>(gradients.size())));
    }
    const std::vector<std::size_t>& kept = design_.kept_blocks();
    std::vector parts(std::min<std::size_t>(kept.size(), 8), std::vector<double>(directions_.size()));
    parallel_for(parts.size(), [&](std::size_t part) {
      std::vector<float> residuals(lines_ * BasisMatrix::block_rows);
      for (std::size_t index = part; index < kept.size(); index += parts.size()) {
        const auto [range, fold, cells] = design_.blocks()[kept[index]];
        for (std::size_t line = 0; line < lines_; ++line) {
          shrink_residuals(&boosters[line / outputs_].gradients.of(line % outputs_)[range.begin],
                           &training_.objective.weights()[range.begin], epsilons[line],
                           &residuals[line * BasisMatrix::block_rows], range.size());
        }
        // A few rows at a time, for the processor fetches ahead along only so many.
        constexpr std::size_t streams = 32;
        for (std::size_t first = 0; first < range.size(); first += streams) {
          const std::size_t rows = std::min(streams, range.size() - first);
          add_product({&residuals[first], lines_, rows, BasisMatrix::block_rows},
                      {cells + first * design_.width(), rows, design_.width(), design_.width()}, parts[part].data(),
                      design_.width());
        }
      }
    });
    for (const std::vector<double>& part : std::span(parts).subspan(1)) {
      std::ranges::transform(parts[0], part, parts[0].begin(), std::plus());
    }
    return std::move(parts[0]);
  }

  /// The step that a line would take if every row had the mean Hessian. Signs are kept for any step up to this.
  double usual_length(double curvature) const { return plan_.rate / std::max(curvature, 1e-9); }

  /// Sets a line's direction, and returns its product with the right-hand side.
  double solve(std::size_t line, const double* side, double curvature) {
    std::vector<double> solution(side, side + design_.unknowns());
    std::vector<double> bounds(signs_.size());
    for (std::size_t i = 0; i < bounds.size(); ++i)
      bounds[i] = -totals_[line * design_.width() + i] / usual_length(curvature);
    equations_.systems[line / outputs_].solve(solution, bounds, training_.progress);
    // Equations that rounding has ruined give no step.
    if (!std::ranges::all_of(solution, [](double weight) { return std::abs(weight) < 1e15; })) {
      std::ranges::fill(solution, 0);
    }
    std::ranges::copy(solution, &directions_[line * design_.width()]);
    return dot(solution.data(), side, solution.size());
  }

  /// Leaves each line's direction, at a block's rows, in the proposed scores.
  void set_directions(const BasisMatrix::Block& block, std::span<ScoreMatrix> proposed, Scratch& scratch) const {
    scratch.lines.resize(lines_ * BasisMatrix::block_rows);
    multiply_by_transpose({directions_.data(), lines_, design_.width(), design_.width()},
                          design_.view(block, scratch.cells), scratch.lines.data(), BasisMatrix::block_rows);
    for (std::size_t line = 0; line < lines_; ++line) {
      std::copy_n(&scratch.lines[line * BasisMatrix::block_rows], block.range.size(),
                  &proposed[line / outputs_].of(line % outputs_)[block.range.begin]);
    }
  }

  /// A Newton step along the line on the penalised loss, times the rate. Returns its gain.
  double choose_length(std::size_t line, const Booster& booster, const ScoreMatrix& directions, double explained) {
    const std::size_t output = line % outputs_;
    LineSums sums;
    for (const std::size_t kept : design_.kept_blocks()) {
      const Range range = design_.blocks()[kept].range;
      if (booster.held_out.contains(range.begin)) continue;
      add_line_sums(sums, &directions.of(output)[range.begin], &booster.gradients.of(output)[range.begin],
                    &booster.hessians.of(output)[range.begin], &training_.objective.weights()[range.begin],
                    range.size());
    }
    const double curvature = sums.curvature + booster.curvature * std::max(explained - sums.squares, 0.0);
    double length = sums.slope < 0 && curvature > 0 ? std::min(-plan_.rate * sums.slope / curvature, 1e12) : 0;
    if (length > 0 && training_.objective.is_logarithmic()) length = std::min(length, longest_log_step / sums.largest);
    if (!signs_.empty()) length = std::min(length, usual_length(booster.curvature));
    lengths_[line] = static_cast<float>(length);
    return length > 0 ? -length * sums.slope : 0;
  }

  void take_steps(const BasisMatrix::Block& block, std::span<const Booster> boosters,
                  std::span<ScoreMatrix> proposed) const {
    for (std::size_t line = 0; line < lines_; ++line) {
      take_step(&boosters[line / outputs_].scores.of(line % outputs_)[block.range.begin], lengths_[line],
                &proposed[line / outputs_].of(line % outputs_)[block.range.begin], block.range.size());
    }
  }

  const Training& training_;
  RidgePlan plan_;
  const RidgeEquations& equations_;
  const BasisMatrix& design_;
  const std::vector<int>& signs_;
  std::size_t outputs_;
  std::size_t lines_;

  Buffer<float> directions_;  ///< of the latest step, for each line and function
  std::vector<float> lengths_;
  double latest_gain_ = 0;
  std::vector<double> totals_;  ///< of the kept steps, for each line and function
  std::vector<Step> kept_;
};

}  // namespace

std::unique_ptr<Candidate> ridge_candidate(const Training& training, const RidgePlan& plan,
                                           const RidgeEquations& equations) {
  return std::make_unique<RidgeCandidate>(training, plan, equations);
}

}  // namespace assay::learn
