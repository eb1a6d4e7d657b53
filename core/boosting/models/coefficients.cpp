#include "core/boosting/models/coefficients.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/base/wording.h"
#include "core/evaluate/bands.h"
#include "core/learn/numeric/dense.h"
#include "core/learn/sampling.h"

namespace assay::boosting {
namespace {

using Vector = std::vector<double>;

struct Regressor {
  std::string feature;
  std::string change;
  Vector values;  ///< in units of that change
};

double dot_of(const Vector& one, const Vector& other) { return learn::dot(one.data(), other.data(), one.size()); }

Regressor slope_of(const Column& column, const Rows& rows) {
  constexpr double day = 86'400;
  Vector filled;
  for (const Row row : rows) {
    if (!column.is_blank_at(row)) filled.push_back(column.numbers()[row]);
  }
  const bool is_date = column.type() == ColumnType::DateTime;
  const double unit = is_date ? day : 1;
  double step = std::pow(10.0, std::floor(std::log10(std::sqrt(variance(filled)) / unit)));
  if (!std::isnormal(step)) step = 1;
  if (std::ranges::all_of(filled, [](double number) { return number == std::floor(number); }))
    step = std::max(step, 1.0);
  Regressor slope{column.name(), in_words(step) + (!is_date ? " more" : step == 1 ? " day later" : " days later")};
  const double centre = mean(filled);
  for (const Row row : rows) {
    slope.values.push_back(column.is_blank_at(row) ? 0 : (column.numbers()[row] - centre) / (step * unit));
  }
  return slope;
}

std::vector<Regressor> regressors_of(const Column& column, const Rows& rows) {
  const evaluate::Bands bands = evaluate::bands_of(column, rows, 12, 2);
  const std::vector<std::uint8_t> of_row = bands.of_rows(column, rows);
  std::vector<Regressor> regressors;
  if (!column.is_category()) regressors.push_back(slope_of(column, rows));
  for (std::size_t band = column.is_category() ? 1 : bands.blanks(); band < bands.size(); ++band) {
    if (!contains(of_row, band)) continue;
    Regressor& level = regressors.emplace_back(
        column.name(),
        fmt::format("{}, against {}", bands.name(band), column.is_category() ? bands.name(0) : "average"));
    for (const std::uint8_t own : of_row) level.values.push_back(own == band ? 1 : 0);
  }
  return regressors;
}

/// Regressors of which none is a combination of the others, led by the intercept.
class Design {
 public:
  explicit Design(std::size_t rows) { add({.values = Vector(rows, 1)}); }

  /// Extends the Cholesky factor of the cross-products, whose new pivot is what the others leave unexplained.
  void add(Regressor regressor) {
    Vector row;
    for (std::size_t i = 0; i < factor_.size(); ++i) {
      const double explained = learn::dot(row.data(), factor_[i].data(), i);
      row.push_back((dot_of(regressor.values, regressors[i].values) - explained) / factor_[i][i]);
    }
    const double size = dot_of(regressor.values, regressor.values);
    const double left = size - dot_of(row, row);
    if (!(left > 1e-8 * size)) return;
    row.push_back(std::sqrt(left));
    factor_.push_back(std::move(row));
    regressors.push_back(std::move(regressor));
  }

  /// Each row's combination of the regressors.
  Vector times(const Vector& coefficients) const {
    Vector sums(regressors[0].values.size());
    for (std::size_t term = 0; term < regressors.size(); ++term) {
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += coefficients[term] * regressors[term].values[i];
    }
    return sums;
  }

  learn::SymmetricMatrix factorised_products(const Vector& weights, double penalty) const {
    learn::SymmetricMatrix matrix(regressors.size());
    parallel_for(matrix.size, [&](std::size_t term) {
      Vector weighted = regressors[term].values;
      for (std::size_t i = 0; i < weighted.size(); ++i) weighted[i] *= weights[i];
      for (std::size_t other = 0; other <= term; ++other) {
        matrix.row(term)[other] = dot_of(weighted, regressors[other].values) + (other == term ? penalty : 0);
      }
    });
    learn::factorise(matrix);
    return matrix;
  }

  std::vector<Regressor> regressors;

 private:
  std::vector<Vector> factor_;
};

struct Regression {
  Vector coefficients;
  Vector residuals;  ///< weighted
  learn::SymmetricMatrix information{0};
};

/// Newton's method. A slight penalty keeps the odds finite where a level has only one outcome.
Regression regress(const Design& design, const Vector& actual, const Vector& weights, bool is_logistic,
                   const Progress& progress) {
  const double penalty = is_logistic ? 0.01 : 0;
  Regression fit{.coefficients = Vector(design.regressors.size()), .residuals = actual};
  for (int round = 0; round < 30; ++round) {
    progress.check();
    Vector curvatures = weights;
    const Vector scores = design.times(fit.coefficients);
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const double predicted = is_logistic ? sigmoid(scores[i]) : scores[i];
      fit.residuals[i] = weights[i] * (actual[i] - predicted);
      if (is_logistic) curvatures[i] *= predicted * (1 - predicted);
    }
    if (!is_logistic && round > 0) break;
    fit.information = design.factorised_products(curvatures, penalty);
    Vector step;
    for (const Regressor& regressor : design.regressors) {
      step.push_back(dot_of(regressor.values, fit.residuals) - penalty * fit.coefficients[step.size()]);
    }
    learn::solve_factorised(fit.information, step);
    for (std::size_t term = 0; term < step.size(); ++term) fit.coefficients[term] += step[term];
    if (is_logistic && dot_of(step, step) < 1e-10) break;
  }
  return fit;
}

/// The sandwich estimate, or the model's own where that is larger, as it is for a level with few rows.
double standard_error_of(std::size_t term, const Design& design, const Regression& fit, double dispersion,
                         const std::vector<Code>& groups) {
  Vector inverse(fit.coefficients.size());
  inverse[term] = 1;
  learn::solve_factorised(fit.information, inverse);
  const Vector leverage = design.times(inverse);
  Vector pulls(groups.empty() ? leverage.size() : study::count_groups(groups));
  for (std::size_t i = 0; i < leverage.size(); ++i) {
    pulls[groups.empty() ? i : static_cast<std::size_t>(groups[i])] += leverage[i] * fit.residuals[i];
  }
  return std::sqrt(std::max(dot_of(pulls, pulls), dispersion * inverse[term]));
}

}  // namespace

Coefficients fit_coefficients(const Problem& problem, const Names& features, const Progress& progress) {
  const Rows rows = learn::spread_sample(problem.target.rows, 100'000);
  const std::size_t most_terms = std::min<std::size_t>(120, rows.size() / 5);
  Coefficients found{.rows = static_cast<std::uint32_t>(rows.size())};
  Design design(rows.size());
  for (const std::string& name : features) {
    progress.check();
    std::vector<Regressor> own = regressors_of(problem.table.column(name), rows);
    if (design.regressors.size() + own.size() > most_terms + 1) break;
    for (Regressor& regressor : own) design.add(std::move(regressor));
    ++found.features;
  }
  Vector actual;
  Vector weights;
  for (const Row row : rows) {
    actual.push_back(problem.target.values[row]);
    weights.push_back(problem.goal.weights.empty() ? 1 : problem.goal.weights[row]);
  }
  const double mean_weight = mean(weights);
  for (double& weight : weights) weight /= mean_weight;

  const bool is_logistic = problem.target.task == evaluate::Task::Binary;
  const Regression fit = regress(design, actual, weights, is_logistic, progress);
  const std::vector<Code> groups = study::group_codes(problem.study.groups, rows);
  const auto freedom = static_cast<double>(rows.size() - design.regressors.size());
  const double dispersion = is_logistic ? 1 : dot_of(fit.residuals, fit.residuals) / freedom;
  const double reach =
      t_95(groups.empty() ? freedom : std::max(1.0, static_cast<double>(study::count_groups(groups)) - 1));
  for (std::size_t term = 1; term < design.regressors.size(); ++term) {
    const double value = fit.coefficients[term];
    const double margin = reach * standard_error_of(term, design, fit, dispersion, groups);
    found.terms.push_back(
        {design.regressors[term].feature, design.regressors[term].change, {value, value - margin, value + margin}});
  }
  return found;
}

}  // namespace assay::boosting
