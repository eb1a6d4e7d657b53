#include "core/study/leaks.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/random.h"
#include "core/learn/sampling.h"
#include "core/study/groups.h"
#include "core/study/sort_places.h"

namespace assay::study {
namespace {

constexpr std::size_t fewest_of_a_class = 5;  ///< with fewer, chance restates the target
constexpr std::size_t most_of_a_class = 10'000;

/// The value that most of the first few rows of a class have.
std::uint64_t usual_key(const Column& column, const Rows& rows, std::span<const std::size_t> classes,
                        std::size_t wanted) {
  constexpr std::size_t sample_size = 15;
  std::vector<std::uint64_t> keys;
  for (std::size_t i = 0; i < rows.size() && keys.size() < sample_size; ++i) {
    if (classes[i] == wanted) keys.push_back(cell_key(column, rows[i]));
  }
  return keys.empty() ? 0 : std::ranges::max(keys, {}, [&](auto key) { return std::ranges::count(keys, key); });
}

/// Whether the rows that are `picked` from each class are nearly all of one class, and at least `share` of it.
bool is_one_class(std::span<const std::size_t> picked, std::span<const std::size_t> counts, double share) {
  const auto most = static_cast<std::size_t>(std::ranges::max_element(picked) - picked.begin());
  const auto inside = static_cast<double>(picked[most]);
  double outside = -inside;
  double others = -static_cast<double>(counts[most]);
  for (std::size_t place = 0; place < counts.size(); ++place) {
    outside += static_cast<double>(picked[place]);
    others += static_cast<double>(counts[place]);
  }
  const double rate = inside / static_cast<double>(counts[most]);
  // Had the other classes been picked at this rate, many of their rows would be here.
  const double expected = rate * others;
  return inside >= 10 && rate >= share && expected >= 20 && outside <= 0.03 * std::min(inside, expected);
}

}  // namespace

LeakTest::LeakTest(const evaluate::Target& target) : target_(target) {
  constexpr std::size_t most_ordered = 2'000;
  const bool has_classes = evaluate::has_classes(target.task);
  if (!has_classes) {
    by_value_ = learn::spread_sample(target.rows, most_ordered);
    sort_places(by_value_, [&](Row row) { return target.values[row]; });
  }
  const auto class_of = [&](Row row) {
    return static_cast<std::size_t>(has_classes ? target.values[row] : target.values[row] != 0);
  };
  std::vector<Rows> by_class(has_classes ? target.classes.size() : 2);
  for (const Row row : target.rows) by_class[class_of(row)].push_back(row);
  if (!has_classes && 20 * by_class[0].size() < target.rows.size()) return;

  for (const Rows& rows : by_class) {
    const Rows sample = learn::spread_sample(rows, most_of_a_class);
    counts_.push_back(sample.size());
    append(rows_, sample);
  }
  Random(default_seed).shuffle(rows_);
  for (const Row row : rows_) classes_.push_back(class_of(row));
  exceptions_ = (rows_.size() - std::ranges::max(counts_)) / 100;
}

bool LeakTest::is_leak(const Column& column) const {
  if (!by_value_.empty() && (follows_the_number(column) || cuts_the_number_into_bands(column))) return true;
  if (rows_.empty() || rows_.size() - std::ranges::max(counts_) < fewest_of_a_class) return false;
  for (std::size_t marked = 0; marked < counts_.size(); ++marked) {
    if (marks_a_class(column, marked)) return true;
  }
  return is_function_of_class(column) || levels_name_the_class(column) || is_filled_in_one_class(column);
}

/// One class always has a certain value, or a blank, and no other ever does.
bool LeakTest::marks_a_class(const Column& column, std::size_t marked) const {
  const std::size_t fewer = std::min(counts_[marked], rows_.size() - counts_[marked]);
  if (fewer < fewest_of_a_class) return false;
  const std::uint64_t mark = usual_key(column, rows_, classes_, marked);
  std::size_t misses = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if ((cell_key(column, rows_[i]) == mark) != (classes_[i] == marked) && ++misses > fewer / 100) return false;
  }
  return true;
}

/// Each class has one value, as where a column puts the classes into families.
bool LeakTest::is_function_of_class(const Column& column) const {
  constexpr std::size_t fewest_apart = 20;
  std::vector<std::optional<std::uint64_t>> keys(counts_.size());
  std::size_t misses = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    std::optional<std::uint64_t>& key = keys[classes_[i]];
    if (!key) key = usual_key(column, rows_, classes_, classes_[i]);
    if (cell_key(column, rows_[i]) != key && ++misses > exceptions_) return false;
  }
  const auto commonest = keys[static_cast<std::size_t>(std::ranges::max_element(counts_) - counts_.begin())];
  std::size_t apart = 0;
  for (std::size_t place = 0; place < keys.size(); ++place) apart += keys[place] == commonest ? 0 : counts_[place];
  return apart >= fewest_apart && 100 * misses <= apart;
}

/// Each of a few well-repeated levels belongs to one class.
bool LeakTest::levels_name_the_class(const Column& column) const {
  constexpr std::size_t most_levels_for_a_class = 6;
  constexpr std::size_t rows_per_level = 10;
  const std::size_t levels = column.levels().size();
  const std::size_t classes = counts_.size();
  if (levels == 0 || levels > most_levels_for_a_class * classes || levels * rows_per_level > rows_.size()) return false;
  std::vector<std::size_t> counts((levels + 1) * classes);
  std::vector<std::size_t> largest(levels + 1);
  std::size_t misses = 0;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const auto level = static_cast<std::size_t>(column.codes()[rows_[i]] + 1);
    if (++counts[level * classes + classes_[i]] > largest[level]) {
      ++largest[level];
    } else if (++misses > exceptions_) {
      return false;
    }
  }
  return true;
}

/// A reason for leaving is filled in for some who left. Blanks and amounts can be honest signs, so they must cover
/// more.
bool LeakTest::is_filled_in_one_class(const Column& column) const {
  std::vector<std::size_t> filled(counts_.size());
  std::vector<std::size_t> blanks(counts_.size());
  std::vector<std::size_t> amounts(counts_.size());
  std::optional<double> first_amount;
  bool amounts_differ = false;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const bool is_empty = column.is_blank_at(rows_[i]);
    ++(is_empty ? blanks : filled)[classes_[i]];
    if (is_empty || column.type() != ColumnType::Number || column.numbers()[rows_[i]] == 0) continue;
    ++amounts[classes_[i]];
    if (!first_amount) first_amount = column.numbers()[rows_[i]];
    amounts_differ = amounts_differ || first_amount != column.numbers()[rows_[i]];
  }
  return is_one_class(filled, counts_, 0.1) || is_one_class(blanks, counts_, 0.5) ||
         (amounts_differ && is_one_class(amounts, counts_, 0.8));
}

/// The column only rises, or only falls, as the target does: one is a formula of the other, up to rounding.
bool LeakTest::follows_the_number(const Column& column) const {
  constexpr std::size_t fewest_steps = 12;
  if (column.type() != ColumnType::Number) return false;
  std::vector<std::pair<double, double>> points;
  for (const Row row : by_value_) {
    const double value = column.numbers()[row];
    if (is_blank(value)) continue;
    points.emplace_back(target_.values[row], value);
  }
  if (points.size() < fewest_steps) return false;
  std::ptrdiff_t trend = 0;
  for (std::size_t i = 0; i < points.size() / 2; ++i) {
    const double change = points[i + points.size() / 2].second - points[i].second;
    trend += (change > 0) - (change < 0);
  }
  if (trend < 0) {
    for (auto& point : points) point.second = -point.second;
  }
  // The target may be the rounded one, so rows with one target are in no order.
  std::ranges::sort(points);
  // The longest run that never falls, with rows skipped, by patience sorting.
  std::vector<double> tails;
  std::size_t steps = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto place = std::ranges::upper_bound(tails, points[i].second);
    if (place == tails.end()) {
      tails.push_back(points[i].second);
    } else {
      *place = points[i].second;
    }
    steps += i > 0 && points[i].first > points[i - 1].first && points[i].second > points[i - 1].second;
    if (i + 1 - tails.size() > points.size() / 100) return false;
  }
  return steps >= fewest_steps && 50 * (points.size() - tails.size()) <= steps;
}

/// A few values, each for one range of the target. Values are no sparser where the ranges meet, as they would be
/// between the effects of a strong cause.
bool LeakTest::cuts_the_number_into_bands(const Column& column) const {
  constexpr std::size_t most_bands = 12;
  constexpr std::size_t near = 5;
  constexpr std::size_t far = 40;
  std::vector<std::uint64_t> seen;
  std::vector<std::size_t> borders;
  for (std::size_t i = 0; i < by_value_.size(); ++i) {
    const std::uint64_t key = cell_key(column, by_value_[i]);
    if (!seen.empty() && key == seen.back()) continue;
    if (contains(seen, key) || seen.size() == most_bands) return false;
    seen.push_back(key);
    if (i > 0) borders.push_back(i);
  }
  std::vector<double> values;
  for (const Row row : by_value_) values.push_back(target_.values[row]);
  std::vector<double> distinct = values;
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  std::size_t touching = 0;
  for (const std::size_t border : borders) {
    // The file's own order can part rows of one value.
    if (values[border] == values[border - 1]) return false;
    const auto above = static_cast<std::size_t>(std::ranges::lower_bound(distinct, values[border]) - distinct.begin());
    const std::size_t room = std::min({above - 1, distinct.size() - 1 - above, far});
    if (room < 3 * near) continue;
    const auto spacing = [&](std::size_t neighbours) {
      return (distinct[above + neighbours] - distinct[above - 1 - neighbours]) /
             static_cast<double>(2 * neighbours + 1);
    };
    if (spacing(near) > 2 * spacing(room)) return false;
    ++touching;
  }
  return touching > 0;
}

}  // namespace assay::study
