// Forward selection by AIC (Akaike 1974) or BIC (Schwarz 1978).

#include <algorithm>
#include <cmath>

#include "core/selection/models/methods.h"
#include "core/selection/trials/linear_model.h"

namespace assay::selection {
namespace {

/// At each step, score tests choose this many candidates to be fitted in full.
constexpr std::size_t finalists = 8;

class Stepwise {
 public:
  Stepwise(Context& context, const Rules& rules)
      : context_(context),
        design_(context.judge().design()),
        response_(context.material().response),
        rows_(static_cast<double>(response_.values.size())),
        picks_(context.start_picks(rules)),
        basis_(response_.values.size(), 0) {
    const double parameters = static_cast<double>(std::max<std::size_t>(response_.columns.columns(), 2) - 1);
    charge_ = parameters * (rules.criterion == Criterion::Aic ? 2 : std::log(rows_));
    for (Feature feature = 0; feature < context.material().width(); ++feature) {
      novelty_.emplace_back(design_.terms(feature).size(), 1.0F);
    }
  }

  Search run() && {
    Step current = fitted({});
    std::vector<double> criteria = {current.criterion};
    for (const Feature pin : picks_.list()) {
      current.features.push_back(pin);
      current = fitted(current.features);
      criteria.push_back(current.criterion);
      absorb(pin);
    }
    while (!picks_.full()) {
      Step best = current;
      for (const Feature feature : shortlist(current)) {
        if (Step step = fitted(picks_.with(feature)); step.criterion < best.criterion) best = std::move(step);
      }
      if (best.features == current.features) break;
      current = std::move(best);
      criteria.push_back(current.criterion);
      picks_.add(current.features.back());
      absorb(current.features.back());
    }
    return {.path = picks_.list(), .criteria = std::move(criteria)};
  }

 private:
  struct Step {
    Features features;
    LinearModel model;
    double criterion = 0;
  };

  Step fitted(const Features& features) const {
    const Terms terms = design_.terms(features);
    // The trace of a penalty keeps the fit finite where the classes separate.
    LinearModel model =
        fit_linear(terms, response_, {.penalty = response_.has_classes() ? 1e-3 : 0}, context_.progress());
    const double unit = response_.scale > 0 ? 2 * std::log(response_.scale) : 0;
    const double deviance =
        response_.has_classes() ? 2 * model.loss : rows_ * (std::log(std::max(2 * model.loss / rows_, 1e-10)) + unit);
    return {features, std::move(model), deviance + charge_ * static_cast<double>(terms.size() + 1)};
  }

  Features shortlist(const Step& current) const {
    Matrix predictions = current.model.scores(design_.terms(current.features), response_.values.size());
    link_scores(response_, predictions);
    const Matrix residuals = residuals_of(response_, predictions);
    std::vector<double> squares;
    for (std::size_t output = 0; output < residuals.columns(); ++output)
      squares.push_back(dot(residuals[output], residuals[output]) + 1e-9);

    std::vector<double> promise(novelty_.size());
    for (Feature feature = 0; feature < promise.size(); ++feature) {
      const Terms terms = design_.terms(feature);
      if (!picks_.admits(feature) || terms.empty()) continue;
      double statistic = 0;
      for (std::size_t term = 0; term < terms.size(); ++term) {
        for (std::size_t output = 0; output < residuals.columns(); ++output) {
          statistic += std::pow(dot(residuals[output], terms[term]), 2) /
                       (squares[output] * std::max(novelty_[feature][term], 1e-3F));
        }
      }
      // The exponential only keeps the order while making every score positive.
      promise[feature] = std::exp(std::asinh(statistic - charge_ * static_cast<double>(terms.size())));
    }
    return leading(ranked(promise), finalists);
  }

  /// Takes what a newly picked feature explains of each term out of its novelty.
  void absorb(Feature picked) {
    for (const std::span<const float> term : design_.terms(picked)) {
      context_.progress().check();
      std::vector<float> fresh(term.data(), term.data() + basis_.rows());
      remove_projections(fresh, basis_);
      const float length = std::sqrt(dot(fresh, fresh));
      if (length * length < 1e-4 * rows_) continue;
      for (float& value : fresh) value /= length;
      basis_.append(fresh);
      for (Feature feature = 0; feature < novelty_.size(); ++feature) {
        const Terms terms = design_.terms(feature);
        for (std::size_t own = 0; own < terms.size(); ++own) {
          novelty_[feature][own] -= static_cast<float>(std::pow(dot(fresh, terms[own]), 2) / rows_);
        }
      }
    }
  }

  Context& context_;
  const DesignMatrix& design_;
  const Response& response_;
  double rows_;
  double charge_ = 0;  ///< for each term
  Picks picks_;
  Matrix basis_;  ///< orthonormal, spanning the picked terms

  /// For each feature's terms, the variance that the picked leave unexplained.
  std::vector<std::vector<float>> novelty_;
};

}  // namespace

Search search_stepwise(Context& context, const Rules& rules) { return Stepwise(context, rules).run(); }

}  // namespace assay::selection
