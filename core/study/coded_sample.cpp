#include "core/study/coded_sample.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <limits>
#include <numeric>
#include <ranges>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/evaluate/names.h"
#include "core/learn/sampling.h"
#include "core/study/sort_places.h"

namespace assay::study {
namespace {

/// The start of the table holds whole units if it is sorted by them, and the rest shows them if it is not.
Rows sampled_rows(std::span<const Row> rows) {
  constexpr std::size_t half = 15'000;
  const std::span<const Row> head = rows.first(std::min(half, rows.size()));
  Rows sample(head.begin(), head.end());
  append(sample, learn::spread_sample(rows.subspan(head.size()), half));
  return sample;
}

/// Of a wide table: those that may be ids, and others from all over it.
std::vector<const Column*> sampled_columns(std::span<const Column> columns) {
  constexpr std::size_t most_columns = 40;
  constexpr std::size_t fewest_ids = 20;
  Rows ids;
  Rows others;
  for (Row place = 0; place < columns.size(); ++place) {
    const bool may_be_id =
        columns[place].levels().size() >= fewest_ids || evaluate::is_named_like_id(columns[place].name());
    (may_be_id && 2 * ids.size() < most_columns ? ids : others).push_back(place);
  }
  append(ids, learn::spread_sample(others, most_columns - ids.size()));
  std::ranges::sort(ids);
  std::vector<const Column*> sample;
  for (const Row place : ids) sample.push_back(&columns[place]);
  return sample;
}

std::uint64_t cell_hash(std::size_t column, Code code) { return Random(column, static_cast<std::uint64_t>(code))(); }

std::size_t count_distinct(std::vector<std::uint64_t> hashes) {
  boost::sort::pdqsort_branchless(hashes.begin(), hashes.end());
  return static_cast<std::size_t>(std::unique(hashes.begin(), hashes.end()) - hashes.begin());
}

bool is_function_of(const CodedColumn& column, const CodedColumn& other) {
  std::vector<Code> images(other.counts.size(), blank_code);
  for (std::size_t place = 0; place < column.codes.size(); ++place) {
    Code& image = images[static_cast<std::size_t>(other.codes[place])];
    if (image != blank_code && image != column.codes[place]) return false;
    image = column.codes[place];
  }
  return true;
}

template <class Distance>
Variation variation_of(const CodedColumn& column, const Pairs& pairs, Distance distance) {
  const auto total = [&](const std::vector<std::pair<Row, Row>>& list) {
    double sum = 0;
    for (const auto& [one, other] : list) {
      sum += distance(static_cast<std::size_t>(column.codes[one]), static_cast<std::size_t>(column.codes[other]));
    }
    return sum;
  };
  return {total(pairs.within), total(pairs.between)};
}

}  // namespace

CodedColumn::CodedColumn(const Column& source, std::span<const Row> rows) : column(&source), codes(rows.size()) {
  std::vector<std::pair<double, Row>> cells;
  for (const Row row : rows) {
    const double value = source.is_category() ? source.codes()[row] : source.numbers()[row];
    cells.emplace_back(is_blank(value) ? -std::numeric_limits<double>::infinity() : value, cells.size());
  }
  boost::sort::pdqsort_branchless(cells.begin(), cells.end(),
                                  [](const auto& one, const auto& other) { return one.first < other.first; });
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i == 0 || cells[i].first != cells[i - 1].first) counts.push_back(0);
    ++counts.back();
    codes[cells[i].second] = static_cast<Code>(counts.size() - 1);
  }
  if (source.is_category()) return;
  double below = 0;
  for (const std::uint32_t count : counts) {
    ranks.push_back(static_cast<float>((below + count / 2.0) / static_cast<double>(rows.size())));
    below += count;
  }
}

double CodedColumn::match_probability() const {
  double probability = 0;
  for (const std::uint32_t count : counts) probability += std::pow(count / static_cast<double>(codes.size()), 2);
  return probability;
}

Variation disagreement(const CodedColumn& column, const Pairs& pairs) {
  return variation_of(column, pairs, [](std::size_t one, std::size_t other) { return one == other ? 0.0 : 1.0; });
}

Variation rank_distance(const CodedColumn& column, const Pairs& pairs) {
  if (column.ranks.empty()) return disagreement(column, pairs);
  return variation_of(column, pairs, [&](std::size_t one, std::size_t other) {
    return static_cast<double>(std::abs(column.ranks[one] - column.ranks[other]));
  });
}

Pairs pair_up(std::span<const std::uint64_t> keys, Rows places) {
  // Neighbours in the file are alike for reasons of their own.
  Random(default_seed).shuffle(places);
  sort_places(places, [&](Row place) { return keys[place]; });
  std::vector<std::span<const Row>> groups;
  for (std::size_t begin = 0, end = 0; begin < places.size(); begin = end) {
    while (end < places.size() && keys[places[end]] == keys[places[begin]]) ++end;
    groups.push_back(std::span(places).subspan(begin, end - begin));
  }
  Pairs pairs;
  for (std::size_t group = 0; groups.size() > 1 && group < groups.size(); ++group) {
    const std::span<const Row> own = groups[group];
    const std::span<const Row> next = groups[group + 1 < groups.size() ? group + 1 : group - 1];
    pairs.recurring_keys += own.size() > 1;
    for (std::size_t i = 1; i < own.size(); ++i) {
      pairs.within.emplace_back(own[i], own[i - 1]);
      pairs.between.emplace_back(own[i], next[i % next.size()]);
    }
  }
  return pairs;
}

CodedSample::CodedSample(std::span<const Column> columns, const Column& target, std::span<const Row> rows) {
  const Rows sample = sampled_rows(rows);
  const std::vector<const Column*> chosen = sampled_columns(columns);
  columns_.resize(chosen.size());
  parallel_for(chosen.size(), [&](std::size_t i) { columns_[i] = CodedColumn(*chosen[i], sample); });
  target_ = CodedColumn(target, sample);
}

std::vector<std::uint64_t> CodedSample::hashes(const Key& key) const {
  std::vector<std::uint64_t> sums(size());
  for (const std::size_t column : key) {
    for (std::size_t place = 0; place < size(); ++place)
      sums[place] += cell_hash(column, columns_[column].codes[place]);
  }
  return sums;
}

std::vector<std::uint64_t> CodedSample::ranks(Key key) const {
  std::ranges::stable_sort(key, {}, [&](std::size_t column) { return columns_[column].counts.size(); });
  const auto precedes = [&](Row one, Row other) {
    const auto differing = std::ranges::find_if(
        key, [&](std::size_t column) { return columns_[column].codes[one] != columns_[column].codes[other]; });
    return differing != key.end() && columns_[*differing].codes[one] < columns_[*differing].codes[other];
  };
  Rows order = all_rows(size());
  // A counting sort by each column, from the last.
  Rows next(size());
  for (const std::size_t column : key | std::views::reverse) {
    const CodedColumn& own = columns_[column];
    Rows starts(own.counts.size());
    std::exclusive_scan(own.counts.begin(), own.counts.end(), starts.begin(), Row{0});
    for (const Row place : order) next[starts[static_cast<std::size_t>(own.codes[place])]++] = place;
    order.swap(next);
  }
  std::vector<std::uint64_t> by_place(size());
  for (std::size_t i = 1; i < order.size(); ++i)
    by_place[order[i]] = by_place[order[i - 1]] + precedes(order[i - 1], order[i]);
  return by_place;
}

Rows CodedSample::improbable_places(const Key& key) const {
  constexpr double most_expected = 0.1;
  std::vector<double> expected(size(), static_cast<double>(count_distinct(hashes(key))));
  for (const std::size_t column : key) {
    for (std::size_t place = 0; place < size(); ++place) expected[place] *= columns_[column].share(place);
  }
  Rows places = all_rows(size());
  std::erase_if(places, [&](Row place) { return expected[place] > most_expected; });
  return places;
}

CodedSample::Recurrence CodedSample::recurrence(const Key& key) const {
  const std::vector<std::uint64_t> whole = hashes(key);
  Rows places = improbable_places(key);
  sort_places(places, [&](Row place) { return whole[place]; });
  Recurrence found{.near_misses = std::vector<std::size_t>(key.size())};
  Rows distinct;
  for (std::size_t begin = 0, end = 0; begin < places.size(); begin = end) {
    while (end < places.size() && whole[places[end]] == whole[places[begin]]) ++end;
    found.recurring += end - begin > 1;
    distinct.push_back(places[begin]);
  }
  if (found.recurring == 0) return found;
  parallel_for(key.size(), [&](std::size_t i) {
    std::vector<std::uint64_t> rest;
    for (const Row place : distinct) rest.push_back(whole[place] - cell_hash(key[i], columns_[key[i]].codes[place]));
    found.near_misses[i] = distinct.size() - count_distinct(std::move(rest));
  });
  return found;
}

Key CodedSample::without_redundant(Key key) const {
  // A column with a value for nearly every row fixes all others, and says nothing by that.
  const std::size_t most_values = count_distinct(hashes(key)) / 5;
  for (std::size_t i = key.size(); i-- > 0;) {
    const auto fixes_it = [&](std::size_t other) {
      return other != key[i] && columns_[other].counts.size() <= most_values &&
             is_function_of(columns_[key[i]], columns_[other]);
    };
    if (std::ranges::any_of(key, fixes_it)) key.erase(key.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return key;
}

bool CodedSample::recurs_beyond_chance(const Key& columns) const {
  const Key key = without_redundant(columns);
  constexpr double nearly_constant = 0.9;  // such a column is missed too seldom to measure by
  const Recurrence found = recurrence(key);
  double by_chance = 0;
  for (std::size_t i = 0; i < key.size(); ++i) {
    const double match = columns_[key[i]].match_probability();
    if (match > nearly_constant) continue;
    by_chance = std::max(by_chance, static_cast<double>(found.near_misses[i]) * match / (1 - match));
  }
  return static_cast<double>(found.recurring) > 4 * by_chance + 4;
}

}  // namespace assay::study
