#include "core/selection/trials/linear_model.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>

#include "core/base/vectorised.h"
#include "core/learn/numeric/vector_math.h"
#include "core/learn/objectives/losses.h"

namespace assay::selection {
namespace {

using Vector = std::vector<float>;

struct Position {
  LinearModel model;
  Vector gradient;
  Vector curvatures;  ///< roughly, along each coefficient
  double objective = 0;
};

/// The standardised numbers, or the indices of classes.
Vector targets_of(const Response& response) {
  if (response.has_classes()) return {response.values.begin(), response.values.end()};
  return {response.columns[0].begin(), response.columns[0].end()};
}

/// The penalised loss, as a mean over the training rows.
class Objective {
 public:
  Objective(const Terms& terms, const Response& response, const LinearSettings& settings)
      : terms_(terms),
        shape_{evaluate::usual_loss(response.task)},
        targets_(targets_of(response)),
        weights_(settings.weights.begin(), settings.weights.end()),
        gradients_(response.columns),
        hessians_(response.columns) {
    weights_.resize(response.values.size(), 1);
    for (const std::span<const float> term : terms) {
      // A rare level stands far out, where the usual penalty would let a few rows of one class make it a certainty.
      constexpr float usual_reach = 4;
      float furthest = usual_reach;
      if (response.has_classes()) {
        for (const float value : term.first(weights_.size())) furthest = std::max(furthest, std::abs(value));
      }
      penalties_.push_back(static_cast<float>(settings.penalty) * furthest * furthest / (usual_reach * usual_reach));
    }
  }

  Position at(Vector coefficients) {
    Position position{.model = {.coefficients = std::move(coefficients)}};
    const Matrix scores = position.model.scores(terms_, weights_.size());
    for (std::size_t first = 0; first < weights_.size(); first += learn::batch_rows) {
      const learn::Batch batch{.targets = &targets_[first],
                               .weights = &weights_[first],
                               .scores = &scores[0][first],
                               .rows = std::min(learn::batch_rows, weights_.size() - first),
                               .outputs = scores.columns(),
                               .stride = scores.rows()};
      position.model.loss += learn::batch_loss(shape_, batch);
      learn::batch_derivatives(shape_, batch, &gradients_[0][first], &hessians_[0][first]);
    }
    position.objective = position.model.loss;
    const auto rows = static_cast<float>(weights_.size());
    for (std::size_t output = 0; output < scores.columns(); ++output) {
      const float curvature = std::max(dot(hessians_[output], weights_), least_curvature);
      position.gradient.push_back(dot(gradients_[output], weights_) / rows);
      position.curvatures.push_back(curvature / rows);
      for (std::size_t term = 0; term < terms_.size(); ++term) {
        const float coefficient = position.model.coefficients[position.gradient.size()];
        position.curvatures.push_back((curvature + penalties_[term]) / rows);
        position.objective += penalties_[term] * coefficient * coefficient / 2;
        position.gradient.push_back((penalties_[term] * coefficient + dot(gradients_[output], terms_[term])) / rows);
      }
    }
    position.objective /= rows;
    return position;
  }

 private:
  static constexpr float least_curvature = 0.1F;

  const Terms& terms_;
  learn::LossShape shape_;
  Vector targets_;
  Vector weights_;
  Vector penalties_;
  Matrix gradients_;  ///< of each row's loss in its scores
  Matrix hessians_;
};

/// The last few steps and how each changed the gradient, from which L-BFGS infers the curvature.
class Curvature {
 public:
  void remember(const Position& from, const Position& to) {
    Step step{.moved = to.model.coefficients, .changed = to.gradient};
    add_scaled(step.moved, from.model.coefficients, -1);
    add_scaled(step.changed, from.gradient, -1);
    step.product = dot(step.moved, step.changed);
    if (step.product > 1e-20F) steps_.push_back(std::move(step));
    if (steps_.size() > remembered_steps) steps_.pop_front();
  }

  /// The gradient, times the inverse of the curvature. It starts from the position's own curvatures, for a rare class's
  /// are far below a common one's.
  Vector divide(const Position& position) const {
    const auto scaled = [&](Vector slopes) {
      std::ranges::transform(slopes, position.curvatures, slopes.begin(), std::divides());
      return slopes;
    };
    Vector gradient = position.gradient;
    if (steps_.empty()) return scaled(gradient);
    Vector shares(steps_.size());
    for (std::size_t i = steps_.size(); i-- > 0;) {
      shares[i] = dot(steps_[i].moved, gradient) / steps_[i].product;
      add_scaled(gradient, steps_[i].changed, -shares[i]);
    }
    const float scale = steps_.back().product / dot(steps_.back().changed, scaled(steps_.back().changed));
    gradient = scaled(std::move(gradient));
    for (float& value : gradient) value *= scale;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      add_scaled(gradient, steps_[i].moved, shares[i] - dot(steps_[i].changed, gradient) / steps_[i].product);
    }
    return gradient;
  }

 private:
  static constexpr std::size_t remembered_steps = 12;

  struct Step {
    Vector moved;
    Vector changed;
    float product = 0;
  };
  std::deque<Step> steps_;
};

/// Intercepts that predict the response's means, and no slopes.
Vector starting_coefficients(std::size_t terms, const Response& response) {
  Vector coefficients(response.columns.columns() * (terms + 1));
  if (!response.has_classes()) return coefficients;
  for (std::size_t output = 0; output < response.columns.columns(); ++output) {
    const std::span<const float> marks = response.columns[output];
    const float ones = dot(marks, marks);
    const float others = static_cast<float>(marks.size()) - (response.task == evaluate::Task::Binary ? ones : 0);
    coefficients[output * (terms + 1)] = std::log(std::max(ones, 0.1F) / std::max(others, 0.1F));
  }
  return coefficients;
}

/// Backtracks from a whole step until the objective falls by enough of what was `promised`. Where even a tiny
/// step gains nothing, only rounding error is left.
std::optional<Position> step_down(Objective& objective, const Position& from, const Vector& uphill, double promised,
                                  const Progress& progress) {
  constexpr float shortest_step = 1e-6F;
  constexpr double enough_of_promise = 1e-4;
  for (float step = 1; step >= shortest_step; step /= 4) {
    progress.check();
    Vector coefficients = from.model.coefficients;
    add_scaled(coefficients, uphill, -step);
    Position next = objective.at(std::move(coefficients));
    if (next.objective <= from.objective - enough_of_promise * step * promised) return next;
  }
  return std::nullopt;
}

ASSAY_VECTORISED void apply_softmax(Matrix& scores) {
  const std::size_t rows = scores.rows();
  Vector highest(scores[0].begin(), scores[0].end());
  for (std::size_t output = 1; output < scores.columns(); ++output) {
    const float* own = scores[output].data();
    for (std::size_t row = 0; row < rows; ++row) highest[row] = own[row] > highest[row] ? own[row] : highest[row];
  }
  Vector sums(rows);
  for (std::size_t output = 0; output < scores.columns(); ++output) {
    float* own = scores[output].data();
    for (std::size_t row = 0; row < rows; ++row)
      sums[row] += own[row] = learn::fast_exp(own[row] - highest[row] > -30 ? own[row] - highest[row] : -30);
  }
  for (std::size_t output = 0; output < scores.columns(); ++output)
    std::ranges::transform(scores[output], sums, scores[output].begin(), std::divides());
}

}  // namespace

Matrix LinearModel::scores(const Terms& terms, std::size_t rows) const {
  Matrix result(rows, coefficients.size() / (terms.size() + 1));
  const Vector ones(rows, 1);
  auto coefficient = coefficients.begin();
  for (std::size_t output = 0; output < result.columns(); ++output) {
    add_scaled(result[output], ones, *coefficient++);
    for (const std::span<const float> term : terms) add_scaled(result[output], term, *coefficient++);
  }
  return result;
}

LinearModel fit_linear(const Terms& terms, const Response& response, const LinearSettings& settings,
                       const Progress& progress) {
  constexpr int most_iterations = 100;
  // Chance moves the loss by about one row's share for each coefficient, so many need no fine convergence.
  const auto coefficients = static_cast<double>(response.columns.columns() * (terms.size() + 1));
  const double tolerance = std::clamp(1e-3 * coefficients / static_cast<double>(response.values.size()), 1e-5, 3e-4);
  Objective objective(terms, response, settings);
  Position position = objective.at(starting_coefficients(terms.size(), response));
  Curvature curvature;
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    const Vector uphill = curvature.divide(position);
    const double promised = dot(uphill, position.gradient);
    if (promised <= tolerance * position.objective) break;
    std::optional<Position> next = step_down(objective, position, uphill, promised, progress);
    if (!next) break;
    curvature.remember(position, *next);
    position = std::move(*next);
  }
  return position.model;
}

void link_scores(const Response& response, Matrix& scores) {
  if (response.task == evaluate::Task::Binary) {
    for (float& score : scores[0]) score = 1 / (1 + std::exp(-std::clamp(score, -16.0F, 16.0F)));
  } else if (response.task == evaluate::Task::Multiclass) {
    apply_softmax(scores);
  }
}

Matrix residuals_of(const Response& response, const Matrix& predictions) {
  Matrix residuals = response.columns;
  for (std::size_t output = 0; output < residuals.columns(); ++output)
    add_scaled(residuals[output], predictions[output], -1);
  return residuals;
}

}  // namespace assay::selection
