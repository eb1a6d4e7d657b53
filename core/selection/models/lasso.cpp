// The lasso's path (Tibshirani 1996), with a category's levels as a group (Yuan and Lin 2006).
// Known features take the EYE penalty (Wang, Oh, Wang and Wiens 2018).

#include <algorithm>
#include <cmath>

#include "core/selection/models/methods.h"
#include "core/selection/trials/linear_model.h"

namespace assay::selection {
namespace {

constexpr int penalty_steps = 80;
constexpr double last_penalty_share = 1e-3;
constexpr float settled = 1e-4F;
constexpr int most_reweighings = 25;
constexpr int most_lasso_sweeps = 50;

enum class Penalised { No, AsKnown, AsUnknown };

/// The terms of one feature, which shrink to zero together.
struct Block {
  Feature feature = no_feature;
  Terms terms;
  Penalised penalised = Penalised::No;
  std::vector<float> coefficients;  ///< term by term, for each column of the response

  Matrix weighted;      ///< the terms times the rows' weights
  float curvature = 0;  ///< a bound on that of the loss within the block

  float length() const { return std::sqrt(dot(coefficients, coefficients)); }
  float penalty_weight() const { return std::sqrt(static_cast<float>(terms.size())); }
};

/// Half the EYE penalty: (U + √(U² + K²)) / 2, where U adds up the unknown features' sizes and K² the known ones'
/// squares. Without known features it is the lasso's.
struct EyePenalty {
  float unknown = 0;
  float known_squares = 0;

  /// With one more block of this size.
  EyePenalty with(Penalised penalised, float size) const {
    return {unknown + (penalised == Penalised::AsUnknown ? size : 0),
            known_squares + (penalised == Penalised::AsKnown ? size * size : 0)};
  }

  /// Its slope in the size of a further block, when that is `size`.
  float slope(Penalised penalised, float size) const {
    if (penalised == Penalised::No) return 0;
    const EyePenalty whole = with(penalised, size);
    if (whole.known_squares == 0 && penalised == Penalised::AsUnknown) return 1;
    const float root = std::sqrt(whole.unknown * whole.unknown + whole.known_squares);
    if (root == 0) return 0.5F;
    return (penalised == Penalised::AsKnown ? size / root : 1 + whole.unknown / root) / 2;
  }

  /// The length of `block` that minimises (length - aim)² / 2 + strength × the penalty with it.
  float shrunk(const Block& block, float aim, float strength) const {
    const float weight = block.penalty_weight();
    const auto after_pull = [&](float length) {
      return aim - strength * weight * slope(block.penalised, weight * length);
    };
    // The slope rises with the length, so the answer lies between these, and they meet where it is constant.
    float low = std::max(after_pull(aim), 0.F);
    float high = std::max(after_pull(0), 0.F);
    for (int halving = 0; halving < 24 && low < high; ++halving) {
      const float middle = (low + high) / 2;
      (middle < after_pull(middle) ? low : high) = middle;
    }
    return low;
  }
};

/// Block coordinate descent on reweighted least squares, over the features that have been let in.
class LassoSolver {
 public:
  LassoSolver(const Response& response, const Progress& progress)
      : response_(response),
        progress_(progress),
        ones_(response.values.size(), 1),
        scores_(ones_.size(), response.columns.columns()) {
    let_in(no_feature, {ones_}, Penalised::No);
  }

  const Block& block_of(Feature feature) const { return item_with(blocks_, feature, &Block::feature); }

  void let_in(Feature feature, Terms terms, Penalised penalised) {
    const std::size_t count = terms.size();
    blocks_.push_back({.feature = feature,
                       .terms = std::move(terms),
                       .penalised = penalised,
                       .coefficients = std::vector<float>(count * scores_.columns())});
  }

  void solve(float penalty) {
    for (int round = 0; round < most_reweighings; ++round) {
      reweigh();
      int sweeps = 0;
      while (sweep(penalty) > settled && sweeps < most_lasso_sweeps) ++sweeps;
      if (sweeps == 0) return;
    }
  }

  /// The penalty below which an unknown feature with these terms would enter.
  double pull(const Terms& terms) const {
    return root_mean_square(descent(terms), terms) / penalty_without(no_feature).slope(Penalised::AsUnknown, 0);
  }

  /// Known features are all in the model, however little they add. This is the penalty below which one would have
  /// entered by itself.
  double pull_of_known(Feature feature) const {
    const Block& block = block_of(feature);
    std::vector<float> slopes = descent(block.terms);
    add_scaled(slopes, block.coefficients, block.curvature);
    return root_mean_square(slopes, block.terms) / EyePenalty().slope(Penalised::AsKnown, 0);
  }

 private:
  static double root_mean_square(const std::vector<float>& slopes, const Terms& terms) {
    return terms.empty() ? 0 : std::sqrt(dot(slopes, slopes) / static_cast<float>(terms.size()));
  }

  EyePenalty penalty_without(Feature feature) const {
    EyePenalty penalty;
    // Only known features tie the blocks together.
    if (!contains(blocks_, Penalised::AsKnown, &Block::penalised)) return penalty;
    for (const Block& block : blocks_) {
      if (block.feature != feature) penalty = penalty.with(block.penalised, block.penalty_weight() * block.length());
    }
    return penalty;
  }

  float rows() const { return static_cast<float>(ones_.size()); }

  std::vector<float> descent(const Terms& terms) const {
    std::vector<float> slopes;
    for (const std::span<const float> term : terms) {
      for (std::size_t output = 0; output < residuals_.columns(); ++output)
        slopes.push_back(dot(residuals_[output], term) / rows());
    }
    return slopes;
  }

  void reweigh() {
    Matrix predictions = scores_;
    link_scores(response_, predictions);
    residuals_ = residuals_of(response_, predictions);
    // Twice the largest variance of a class bounds a row's curvature in every direction.
    std::vector<float> weights(ones_.size(), response_.has_classes() ? 1e-3F : 1);
    const float bound = predictions.columns() > 1 ? 2 : 1;
    for (std::size_t output = 0; output < predictions.columns() && response_.has_classes(); ++output) {
      std::ranges::transform(predictions[output], weights, weights.begin(), [&](float chance, float weight) {
        return std::max(weight, bound * chance * (1 - chance));
      });
    }
    for (Block& block : blocks_) {
      block.weighted = Matrix(ones_.size(), block.terms.size());
      block.curvature = 1e-6F;
      for (std::size_t term = 0; term < block.terms.size(); ++term) {
        std::ranges::transform(weights, block.terms[term], block.weighted[term].begin(), std::multiplies());
        float gershgorin = 0;
        for (const std::span<const float> other : block.terms) gershgorin += std::abs(dot(block.weighted[term], other));
        block.curvature = std::max(block.curvature, gershgorin / rows());
      }
    }
  }

  /// Returns the largest change in the gradient that a step made.
  float sweep(float penalty) {
    progress_.check();
    float largest = 0;
    for (Block& block : blocks_) {
      std::vector<float> aim = block.coefficients;
      add_scaled(aim, descent(block.terms), 1 / block.curvature);
      const float length = std::sqrt(dot(aim, aim));
      const float kept =
          length > 0 ? penalty_without(block.feature).shrunk(block, length, penalty / block.curvature) / length : 0;
      for (std::size_t i = 0; i < aim.size(); ++i) {
        const float change = aim[i] * kept - block.coefficients[i];
        block.coefficients[i] = aim[i] * kept;
        if (change == 0) continue;
        add_scaled(scores_[i % scores_.columns()], block.terms[i / scores_.columns()], change);
        add_scaled(residuals_[i % scores_.columns()], block.weighted[i / scores_.columns()], -change);
        largest = std::max(largest, std::abs(change) * block.curvature);
      }
    }
    return largest;
  }

  const Response& response_;
  Progress progress_;
  std::vector<float> ones_;
  Matrix scores_;
  Matrix residuals_;
  std::vector<Block> blocks_;  ///< the intercept first
};

std::vector<double> pulls_on(const LassoSolver& solver, const Picks& picks, const Features& known, Context& context) {
  std::vector<double> pulls(context.material().width());
  for (Feature feature = 0; feature < pulls.size(); ++feature) {
    if (!picks.admits(feature)) continue;
    pulls[feature] =
        contains(known, feature) ? solver.pull_of_known(feature) : solver.pull(context.judge().design().terms(feature));
  }
  return pulls;
}

/// The one that pulls hardest, with the known ones first. None, if no pull is above `least`.
Feature next_to_enter(const std::vector<double>& pulls, const Features& known, double least) {
  const Features order = ranked(pulls);
  const auto first_known = std::ranges::find_first_of(order, known);
  if (first_known != order.end() && pulls[*first_known] > least) return *first_known;
  return !order.empty() && pulls[order.front()] > least ? order.front() : no_feature;
}

}  // namespace

Search search_lasso(Context& context, const Rules& rules) {
  const DesignMatrix& design = context.judge().design();
  Picks picks = context.start_picks(rules);
  LassoSolver solver(context.material().response, context.progress());
  for (const Feature pin : picks.list()) solver.let_in(pin, design.terms(pin), Penalised::No);
  solver.solve(0);
  Features known = rules.known;
  std::erase_if(known, [&](Feature feature) { return !picks.admits(feature); });
  for (const Feature feature : known) solver.let_in(feature, design.terms(feature), Penalised::AsKnown);

  const double first_penalty = std::ranges::max(pulls_on(solver, picks, known, context));
  LassoPath path;
  for (int step = 0; step <= penalty_steps && first_penalty > 10 * settled && !picks.full(); ++step) {
    const double penalty = first_penalty * std::pow(last_penalty_share, static_cast<double>(step) / penalty_steps);
    // One at a time, for the first to enter may leave the next nothing to explain.
    while (true) {
      solver.solve(static_cast<float>(penalty));
      const Feature next = next_to_enter(pulls_on(solver, picks, known, context), known, penalty + settled);
      if (picks.full() || next == no_feature) break;
      picks.add(next);
      if (!contains(known, next)) solver.let_in(next, design.terms(next), Penalised::AsUnknown);
    }
    path.coefficients.resize(picks.list().size(), std::vector<float>(path.penalties.size()));
    path.penalties.push_back(penalty);
    for (std::size_t place = 0; place < picks.list().size(); ++place) {
      const Block& block = solver.block_of(picks.list()[place]);
      const bool has_sign =
          block.coefficients.size() == 1 && !context.material().features.columns()[block.feature].is_category();
      path.coefficients[place].push_back(has_sign ? block.coefficients[0] : block.length());
    }
  }
  return {.path = picks.list(), .lasso = std::move(path)};
}

}  // namespace assay::selection
