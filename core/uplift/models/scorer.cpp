#include "core/uplift/models/scorer.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "core/base/parallel.h"
#include "core/learn/contributions.h"

namespace assay::uplift {
namespace {

/// The change in probability for each unit of log-odds, on the way from `baseline` to `baseline + change`.
double logistic_slope(double baseline, double change) {
  if (std::abs(change) < 1e-7) return sigmoid(baseline) * sigmoid(-baseline);
  return (sigmoid(baseline + change) - sigmoid(baseline)) / change;
}

}  // namespace

void Scorer::add(const Scorer& other, double weight) {
  offset += weight * other.offset;
  for (const Term& term : other.terms) terms.push_back({weight * term.weight, term.ensemble});
}

void Scorer::hold_within(const learn::Features& features, std::span<const Row> rows) {
  std::vector<std::ranges::minmax_result<float>> ranges(features.encoding().inputs.size());
  const auto has_lines = [](const Term& term) { return !term.ensemble.outputs.front().linear.empty(); };
  if (std::ranges::none_of(terms, has_lines)) return;
  parallel_for(ranges.size(), [&](std::size_t input) {
    ranges[input] =
        std::ranges::minmax(rows | std::views::transform([&](Row row) { return features.cell(row, input).number; }));
  });
  for (Term& term : terms) {
    for (learn::LinearTerm& line : term.ensemble.outputs.front().linear) {
      const auto [low, high] = ranges[line.input];
      line.high = std::clamp(high, line.low, line.high);
      line.low = std::clamp(low, line.low, line.high);
    }
  }
}

std::vector<double> Scorer::predict(const learn::Features& features, std::span<const Row> rows,
                                    const Progress& progress) const {
  std::vector<double> scores(rows.size(), offset);
  for (const Term& term : terms) {
    const std::vector<double> part = learn::predict(term.ensemble, features, rows, progress.silent());
    for (std::size_t i = 0; i < scores.size(); ++i) scores[i] += term.weight * part[i];
  }
  return scores;
}

learn::Contributions Scorer::explain(const learn::Features& features, std::span<const Row> rows,
                                     const Progress& progress) const {
  const std::size_t columns = features.encoding().columns.size();
  learn::Contributions total{
      .columns = columns, .baselines = {offset}, .values = std::vector<double>(rows.size() * columns)};
  for (const Term& term : terms) {
    const learn::Contributions part =
        learn::contributions({features.encoding(), term.ensemble}, features, rows, progress.silent());
    const bool logistic = term.ensemble.loss == learn::Loss::Logistic;
    const double baseline = part.baselines.front();
    total.baselines.front() += term.weight * (logistic ? sigmoid(baseline) : baseline);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::span<const double> own = part.of(row);
      const double slope = logistic ? logistic_slope(baseline, std::accumulate(own.begin(), own.end(), 0.0)) : 1;
      for (std::size_t column = 0; column < columns; ++column)
        total.values[row * columns + column] += term.weight * slope * own[column];
    }
  }
  return total;
}

double Scorer::explanation_cost(const learn::Features& features) const {
  double cost = 0;
  for (const Term& term : terms) cost += learn::contribution_cost({features.encoding(), term.ensemble});
  return cost;
}

}  // namespace assay::uplift
