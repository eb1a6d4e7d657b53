#include "core/learn/fitting/layout.h"

#include <algorithm>
#include <unordered_map>

#include "core/base/random.h"

namespace assay::learn {
namespace {

/// Where each row stands in a queue that is then dealt out to the folds. Rows that must stay together share a place.
struct Queue {
  Rows places;
  std::size_t length = 0;
};

/// In order of each group's mean of `values`, if those are given, so that each fold gets its share of a rare class.
Queue queue_by_group(std::span<const Row> rows, std::span<const std::uint32_t> groups, std::span<const double> values,
                     Random& random) {
  std::unordered_map<std::uint32_t, Row> numbers;
  Queue queue;
  for (const Row row : rows) queue.places.push_back(numbers.try_emplace(groups[row], numbers.size()).first->second);
  queue.length = numbers.size();
  Rows shuffled = all_rows(queue.length);
  random.shuffle(shuffled);
  if (!values.empty()) {
    std::vector<std::pair<double, double>> totals(queue.length);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      totals[queue.places[i]].first += values[rows[i]];
      ++totals[queue.places[i]].second;
    }
    std::ranges::stable_sort(shuffled, {}, [&](Row group) { return totals[group].first / totals[group].second; });
  }
  Rows places(queue.length);
  for (Row place = 0; place < queue.length; ++place) places[shuffled[place]] = place;
  for (Row& place : queue.places) place = places[place];
  return queue;
}

/// In order of the target, so that each fold gets its share of every class and size. Many rows need no such care.
Queue queue_by_value(std::span<const Row> rows, std::span<const double> values, Random& random) {
  constexpr std::size_t most_to_sort = 200'000;
  Rows order = all_rows(rows.size());
  random.shuffle(order);
  if (rows.size() > most_to_sort) return {std::move(order), rows.size()};
  std::ranges::stable_sort(order, {}, [&](Row index) { return values[rows[index]]; });
  Queue queue{Rows(rows.size()), rows.size()};
  for (Row place = 0; place < order.size(); ++place) queue.places[order[place]] = place;
  return queue;
}

Queue queue_rows(const Target& target, std::span<const Row> rows, Random& random) {
  if (target.loss == Loss::LambdaMart) {
    if (target.groups.empty()) return queue_by_group(rows, target.queries, {}, random);
    // A query follows the group of its first row.
    std::unordered_map<std::uint32_t, std::uint32_t> group_of;
    std::vector<std::uint32_t> groups(target.groups.size());
    for (const Row row : rows) {
      groups[row] = group_of.try_emplace(target.queries[row], target.groups[row]).first->second;
    }
    return queue_by_group(rows, groups, {}, random);
  }
  if (!target.groups.empty()) {
    // Among a few large groups that order would always hold out the lowest.
    constexpr std::size_t fewest_to_order = 100;
    const bool are_many = std::ranges::max(target.groups) >= fewest_to_order;
    const std::span<const double> values = are_many ? target.values : std::span<const double>();
    if (Queue queue = queue_by_group(rows, target.groups, values, random); queue.length > 1) return queue;
  }
  return queue_by_value(rows, target.values, random);
}

std::vector<Range> find_queries(const Rows& rows, std::span<const std::uint32_t> queries) {
  std::vector<Range> found;
  for (std::size_t position = 0; position < rows.size(); ++position) {
    if (position == 0 || queries[rows[position]] != queries[rows[position - 1]]) found.push_back({position, position});
    ++found.back().end;
  }
  return found;
}

}  // namespace

Layout lay_out(const Target& target, std::span<const Row> rows, std::size_t folds, std::size_t boosters,
               std::uint64_t seed) {
  Random random(seed);
  Rows kept(rows.begin(), rows.end());
  if (!target.weights.empty()) std::erase_if(kept, [&](Row row) { return target.weights[row] <= 0; });
  if (target.loss == Loss::LambdaMart) {
    // Tied scores are ranked by position, which must not be the file's own order.
    random.shuffle(kept);
    std::ranges::stable_sort(kept, {}, [&](Row row) { return target.queries[row]; });
  }

  Layout layout;
  const Queue queue = folds > 1 ? queue_rows(target, kept, random) : Queue{};
  folds = std::min(folds, queue.length);
  if (folds > 1) {
    std::vector<Rows> dealt(folds);
    for (std::size_t i = 0; i < kept.size(); ++i) dealt[queue.places[i] % folds].push_back(kept[i]);
    for (const Rows& fold : dealt) {
      layout.folds.push_back({layout.rows.size(), layout.rows.size() + fold.size()});
      append(layout.rows, fold);
    }
    layout.boosters = std::min(boosters, folds);
  } else {
    layout.folds = {{0, kept.size()}};
    layout.rows = std::move(kept);
  }
  if (target.loss == Loss::LambdaMart) layout.queries = find_queries(layout.rows, target.queries);
  return layout;
}

}  // namespace assay::learn
