// From the contributions to a model's raw scores, to those that add up to what a user sees.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/learn/contributions.h"

namespace assay::learn {
namespace {

/// (e^a - e^b) / (a - b): the mean slope of the exponential between a and b.
double mean_exp_slope(double a, double b) {
  const double gap = std::abs(a - b);
  return std::exp(std::max(a, b)) * (gap > 0 ? -std::expm1(-gap) / gap : 1);
}

double score_of(const Contributions& raw, std::size_t row, std::size_t output) {
  const std::span<const double> parts = raw.of(row, output);
  return std::accumulate(parts.begin(), parts.end(), raw.baselines[output]);
}

/// A count is the exponential of its score, so each row's parts are stretched to span that.
void convert_to_counts(Contributions& parts, std::size_t rows) {
  for (std::size_t row = 0; row < rows; ++row) {
    const double slope = mean_exp_slope(score_of(parts, row, 0), parts.baselines[0]);
    for (double& part : std::span(parts.values).subspan(row * parts.columns, parts.columns)) part *= slope;
  }
  parts.baselines[0] = std::exp(parts.baselines[0]);
}

/// A score below zero is predicted as zero, so that row's parts shrink to span only that.
void stop_at_zero(Contributions& parts, std::size_t rows) {
  for (std::size_t row = 0; row < rows; ++row) {
    const double score = score_of(parts, row, 0);
    if (score >= 0) continue;
    const double share = parts.baselines[0] / (parts.baselines[0] - score);
    for (double& part : std::span(parts.values).subspan(row * parts.columns, parts.columns)) part *= share;
  }
}

/// The logarithm of the sum of the exponentials of all scores but one.
double rivals_score(std::span<const double> scores, std::size_t own) {
  double highest = std::numeric_limits<double>::lowest();
  for (std::size_t i = 0; i < scores.size(); ++i) highest = i == own ? highest : std::max(highest, scores[i]);
  double sum = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) sum += i == own ? 0 : std::exp(scores[i] - highest);
  return highest + std::log(sum);
}

/// A class's log-odds are its score less rivals_score(). The change in that is exactly a weighted mean of the changes
/// in the rivals' scores, each weighted by the logarithmic mean of its share before and after (Sato and Vartia).
Contributions as_log_odds(const Contributions& raw, std::size_t rows) {
  const std::size_t classes = raw.baselines.size();
  Contributions odds = raw;
  std::vector<double> rivals_before(classes);
  for (std::size_t own = 0; own < classes; ++own) {
    rivals_before[own] = rivals_score(raw.baselines, own);
    odds.baselines[own] -= rivals_before[own];
  }
  std::vector<double> scores(classes);
  std::vector<double> weights(classes);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t own = 0; own < classes; ++own) scores[own] = score_of(raw, row, own);
    for (std::size_t own = 0; own < classes; ++own) {
      const double rivals = rivals_score(scores, own);
      for (std::size_t i = 0; i < classes; ++i) {
        weights[i] = i == own ? 0 : mean_exp_slope(scores[i] - rivals, raw.baselines[i] - rivals_before[own]);
      }
      const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
      double* parts = odds.values.data() + (row * classes + own) * raw.columns;
      for (std::size_t i = 0; i < classes; ++i) {
        const std::span<const double> rival = raw.of(row, i);
        for (std::size_t column = 0; column < raw.columns; ++column) {
          parts[column] -= weights[i] / total * rival[column];
        }
      }
    }
  }
  return odds;
}

}  // namespace

Contributions Model::explain(const Features& features, std::span<const Row> rows, const Progress& progress) const {
  Contributions raw = contributions(*this, features, rows, progress);
  if (ensemble.loss == Loss::Softmax) return as_log_odds(raw, rows.size());
  if (has_log_link(ensemble.loss)) {
    convert_to_counts(raw, rows.size());
  } else if (ensemble.never_negative) {
    stop_at_zero(raw, rows.size());
  }
  return raw;
}

double Model::explanation_cost(const Features& /*features*/) const { return contribution_cost(*this); }

}  // namespace assay::learn
