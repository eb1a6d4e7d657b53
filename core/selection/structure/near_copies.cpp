#include "core/selection/structure/near_copies.h"

#include <algorithm>
#include <cmath>

namespace assay::selection {
namespace {

/// Pairs less correlated than this are not ranked to look for a curved copy, such as a logarithm.
constexpr float least_worth_ranking = 0.2F;

/// What a plain correlation near one must be backed by.
constexpr double least_agreement_by_rank = 0.5;

/// Goodman and Kruskal's lambda: the share of wrong guesses at `told` that knowing `teller` saves. A running majority
/// vote finds each level's guess, which is exact wherever lambda is near one.
double guesses_saved(const Levels& teller, const Levels& told) {
  std::vector<std::uint32_t> guesses(teller.counts.size());
  std::vector<int> leads(teller.counts.size());
  for (std::size_t row = 0; row < teller.of_row.size(); ++row) {
    const std::uint32_t level = teller.of_row[row];
    if (leads[level] == 0) guesses[level] = told.of_row[row];
    leads[level] += guesses[level] == told.of_row[row] ? 1 : -1;
  }
  double wrong = 0;
  for (std::size_t row = 0; row < teller.of_row.size(); ++row) wrong += guesses[teller.of_row[row]] != told.of_row[row];
  return 1 - wrong / (static_cast<double>(told.of_row.size()) - std::ranges::max(told.counts));
}

double absolute_correlation(std::span<const float> first, std::span<const float> second, std::span<const Row> rows) {
  double a = 0;
  double b = 0;
  double aa = 0;
  double bb = 0;
  double ab = 0;
  for (const Row row : rows) {
    const double x = first[row] - first[rows[0]];
    const double y = second[row] - second[rows[0]];
    a += x;
    b += y;
    aa += x * x;
    bb += y * y;
    ab += x * y;
  }
  const auto count = static_cast<double>(rows.size());
  const double spread = (aa - a * a / count) * (bb - b * b / count);
  return spread > 0 ? std::abs(ab - a * b / count) / std::sqrt(spread) : 0;
}

}  // namespace

NearCopies::NearCopies(const Table& features, const Matrix& points)
    : features_(features), points_(points), profiles_(points.columns()) {}

const Features& NearCopies::of(Feature feature) {
  const auto [entry, is_new] = found_.try_emplace(feature);
  if (!is_new) return entry->second;
  for (Feature other = 0; other < points_.columns(); ++other) {
    if (other != feature && are_copies(feature, other)) entry->second.push_back(other);
  }
  return entry->second;
}

const NearCopies::Profile& NearCopies::profile(Feature feature) {
  if (profiles_[feature]) return *profiles_[feature];
  const Column& column = features_.columns()[feature];
  Profile made{.levels = exact_levels(column, points_.rows())};
  made.distinct = made.levels.used();
  made.gaps = !column.is_category() && made.levels.counts.back() > 0 && made.distinct > 2;
  // Ranks among distinct values: with average ranks, two amounts that are mostly zero together would pass for copies.
  std::vector<double> ranks(points_.rows());
  for (std::size_t row = 0; row < ranks.size(); ++row) {
    ranks[row] = column.is_category() ? static_cast<double>(points_[feature][row]) : made.levels.of_row[row];
    if (made.gaps && column.is_blank_at(row)) ranks[row] = blank;
  }
  made.ranks = standardised(ranks, ranks.size());
  return profiles_[feature].emplace(std::move(made));
}

bool NearCopies::are_copies(Feature first, Feature second) {
  const int categories = features_.columns()[first].is_category() + features_.columns()[second].is_category();
  if (categories == 0) return are_correlated(first, second);
  const Profile& one = profile(first);
  const Profile& other = profile(second);
  const auto [fewer, more] = std::minmax(one.distinct, other.distinct);
  if (more <= 2) return are_correlated(first, second);
  // With only a row or two to each level, any column would tell any other.
  const bool comparable = fewer > 1 && more <= 2 * fewer && 3 * more <= points_.rows();
  if (comparable && guesses_saved(one.levels, other.levels) >= near_copy_correlation &&
      guesses_saved(other.levels, one.levels) >= near_copy_correlation) {
    return true;
  }
  // Two categories can be encoded alike for the sake of one shared level, and still differ in all the others.
  if (categories == 2) return false;
  // Bands repeat their number, but a category with more levels than the number has values says more.
  const Profile& category = features_.columns()[first].is_category() ? one : other;
  return category.distinct == fewer && are_correlated(first, second);
}

bool NearCopies::are_correlated(Feature first, Feature second) {
  double plain = std::abs(dot(points_[first], points_[second]));
  if (plain < least_worth_ranking) return false;
  const Profile& one = profile(first);
  const Profile& other = profile(second);
  double by_rank = std::abs(dot(one.ranks, other.ranks)) / static_cast<double>(points_.rows());
  if (one.gaps || other.gaps) {
    const auto known = [](const Profile& own, Row row) {
      return !own.gaps || own.levels.of_row[row] + 1 < own.levels.counts.size();
    };
    Rows shared;
    std::size_t either = 0;
    for (Row row = 0; row < points_.rows(); ++row) {
      if (known(one, row) && known(other, row)) shared.push_back(row);
      either += known(one, row) || known(other, row);
    }
    if (3 * shared.size() < either) return false;
    plain = absolute_correlation(points_[first], points_[second], shared);
    by_rank = absolute_correlation(one.ranks, other.ranks, shared);
  }
  // One wild row that two unrelated columns share is enough for a plain correlation near one.
  return by_rank >= near_copy_correlation || (plain >= near_copy_correlation && by_rank >= least_agreement_by_rank);
}

}  // namespace assay::selection
