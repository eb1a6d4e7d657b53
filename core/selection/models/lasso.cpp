// The lasso's path (Tibshirani 1996), with a category's levels as a group (Yuan and Lin 2006).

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

enum class Penalised { No, Yes };

/// The terms of one feature, which shrink to zero together.
struct Block {
  Feature feature = no_feature;
  Terms terms;
  float penalty_weight = 0;
  std::vector<float> coefficients;  ///< term by term, for each column of the response

  Matrix weighted;      ///< the terms times the rows' weights
  float curvature = 0;  ///< a bound on that of the loss within the block

  float length() const { return std::sqrt(dot(coefficients, coefficients)); }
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

  std::span<const Block> blocks() const { return std::span(blocks_).subspan(1); }

  void let_in(Feature feature, Terms terms, Penalised penalised) {
    const std::size_t count = terms.size();
    blocks_.push_back({.feature = feature,
                       .terms = std::move(terms),
                       .penalty_weight = penalised == Penalised::Yes ? std::sqrt(static_cast<float>(count)) : 0,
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

  /// The penalty below which a feature with these terms would enter.
  double pull(const Terms& terms) const {
    const std::vector<float> slopes = descent(terms);
    return terms.empty() ? 0 : std::sqrt(dot(slopes, slopes) / static_cast<float>(terms.size()));
  }

 private:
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
      const float cut = penalty * block.penalty_weight / block.curvature;
      const float kept = length > cut ? 1 - cut / length : 0;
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

std::vector<double> pulls_on(const LassoSolver& solver, const Picks& picks, Context& context) {
  std::vector<double> pulls(context.material().width());
  for (Feature feature = 0; feature < pulls.size(); ++feature) {
    if (picks.admits(feature)) pulls[feature] = solver.pull(context.judge().design().terms(feature));
  }
  return pulls;
}

}  // namespace

Search search_lasso(Context& context, const Rules& rules) {
  const DesignMatrix& design = context.judge().design();
  Picks picks = context.start_picks(rules);
  LassoSolver solver(context.material().response, context.progress());
  for (const Feature pin : picks.list()) solver.let_in(pin, design.terms(pin), Penalised::No);
  solver.solve(0);

  const double first_penalty = std::ranges::max(pulls_on(solver, picks, context));
  LassoPath path;
  for (int step = 0; step <= penalty_steps && first_penalty > 10 * settled && !picks.full(); ++step) {
    const double penalty = first_penalty * std::pow(last_penalty_share, static_cast<double>(step) / penalty_steps);
    // One at a time, for the first to enter may leave the next nothing to explain.
    while (true) {
      solver.solve(static_cast<float>(penalty));
      const std::vector<double> pulls = pulls_on(solver, picks, context);
      const auto strongest = static_cast<Feature>(std::ranges::max_element(pulls) - pulls.begin());
      if (picks.full() || pulls[strongest] <= penalty + settled) break;
      picks.add(strongest);
      solver.let_in(strongest, design.terms(strongest), Penalised::Yes);
    }
    path.coefficients.resize(picks.list().size(), std::vector<float>(path.penalties.size()));
    path.penalties.push_back(penalty);
    for (std::size_t place = 0; place < picks.list().size(); ++place) {
      const Block& block = solver.blocks()[place];
      const bool has_sign =
          block.coefficients.size() == 1 && !context.material().features.columns()[block.feature].is_category();
      path.coefficients[place].push_back(has_sign ? block.coefficients[0] : block.length());
    }
  }
  return {.path = picks.list(), .lasso = std::move(path)};
}

}  // namespace assay::selection
