#include "core/boosting/models/explanation.h"

#include <algorithm>
#include <numeric>

#include "core/learn/sampling.h"

namespace assay::boosting {
namespace {

/// (e^a - e^b) / (a - b): the mean slope of the exponential between a and b.
double mean_exp_slope(double a, double b) {
  const double gap = std::abs(a - b);
  return std::exp(std::max(a, b)) * (gap > 0 ? -std::expm1(-gap) / gap : 1);
}

double score_of(const learn::Contributions& raw, std::size_t row, std::size_t output) {
  const std::span<const double> parts = raw.of(row, output);
  return std::accumulate(parts.begin(), parts.end(), raw.baselines[output]);
}

/// A count is the exponential of its score, so each row's parts are stretched to span that.
void convert_to_counts(learn::Contributions& parts, std::size_t rows) {
  for (std::size_t row = 0; row < rows; ++row) {
    const double slope = mean_exp_slope(score_of(parts, row, 0), parts.baselines[0]);
    for (double& part : std::span(parts.values).subspan(row * parts.columns, parts.columns)) part *= slope;
  }
  parts.baselines[0] = std::exp(parts.baselines[0]);
}

/// A score below zero is predicted as zero, so that row's parts shrink to span only that.
void stop_at_zero(learn::Contributions& parts, std::size_t rows) {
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
learn::Contributions as_log_odds(const learn::Contributions& raw, std::size_t rows) {
  const std::size_t classes = raw.baselines.size();
  learn::Contributions odds = raw;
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

std::size_t affordable_rows(const learn::Model& model) {
  constexpr double core_seconds = 2;
  constexpr double most_stored_values = 500'000;
  const auto row_values = static_cast<double>(model.ensemble.outputs.size() * model.encoding.columns.size());
  return static_cast<std::size_t>(std::clamp(
      std::min(core_seconds / learn::contribution_cost(model), most_stored_values / row_values), 128.0, 2000.0));
}

}  // namespace

learn::Contributions explain_rows(const learn::Model& model, const learn::Features& features, std::span<const Row> rows,
                                  const Progress& progress) {
  learn::Contributions raw = learn::contributions(model, features, rows, progress);
  if (model.ensemble.loss == learn::Loss::Softmax) return as_log_odds(raw, rows.size());
  if (learn::has_log_link(model.ensemble.loss)) {
    convert_to_counts(raw, rows.size());
  } else if (model.ensemble.never_negative) {
    stop_at_zero(raw, rows.size());
  }
  return raw;
}

learn::Contributions explain_rows(const learn::Model& model, const Table& table, std::span<const Row> rows,
                                  const Progress& progress) {
  std::vector<Column> columns;
  for (const learn::SourceColumn& column : model.encoding.columns) {
    columns.push_back(table.column(column.name).take(rows));
  }
  const learn::Features features(model.encoding, Table(std::move(columns)), progress.silent());
  return explain_rows(model, features, all_rows(rows.size()), progress);
}

Explanation explain_sample(const learn::Model& model, const Table& table, std::span<const Row> rows,
                           std::span<const double> weights, int seed, const Progress& progress) {
  Explanation explanation{
      .rows = learn::spread_sample(rows, affordable_rows(model), Random(static_cast<std::uint64_t>(seed)))};
  learn::Contributions found = explain_rows(model, table, explanation.rows, progress);

  std::vector<double> sample_weights;
  for (const Row row : explanation.rows) sample_weights.push_back(weights.empty() ? 1 : weights[row]);
  const std::size_t outputs = found.baselines.size();
  for (std::size_t column = 0; column < found.columns; ++column) {
    std::vector<double> sizes(explanation.rows.size());
    for (std::size_t i = 0; i < sizes.size() * outputs; ++i) {
      sizes[i / outputs] += std::abs(found.values[i * found.columns + column]) / static_cast<double>(outputs);
    }
    explanation.importance.push_back(evaluate::average(sizes, {.weights = sample_weights}).positive_interval());
  }
  explanation.baselines = std::move(found.baselines);
  explanation.values = std::move(found.values);
  return explanation;
}

}  // namespace assay::boosting
