#include "core/boosting/models/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/base/wording.h"
#include "core/learn/sampling.h"

namespace assay::boosting {
namespace {

using BandSet = std::uint32_t;

constexpr BandSet band_bit(std::size_t band) { return BandSet{1} << band; }

struct BandedColumn {
  std::string name;
  evaluate::Bands bands;
  std::vector<std::uint8_t> of_row;
  BandSet present = 0;
};

std::string levels_in_words(const BandedColumn& column, BandSet allowed) {
  const evaluate::Bands& bands = column.bands;
  const BandSet refused = column.present & ~allowed;
  const bool names_refused =
      (allowed & band_bit(bands.others())) != 0 ||
      ((refused & band_bit(bands.others())) == 0 && std::popcount(allowed) > std::popcount(refused) + 1);
  Names names;
  for (std::size_t band = 0; band < bands.size(); ++band) {
    if (((names_refused ? refused : allowed) & band_bit(band)) == 0) continue;
    names.push_back(band == bands.blanks() ? "blank" : bands.name(band));
  }
  return (names_refused ? "not " : "") + joined(names, " or ");
}

std::string stretch_in_words(const BandedColumn& column, BandSet allowed) {
  const evaluate::Bands& bands = column.bands;
  const BandSet blanks = band_bit(bands.blanks());
  const BandSet numbers = allowed & ~blanks;
  if (numbers == 0) return "blank";
  const auto first = static_cast<std::size_t>(std::countr_zero(numbers));
  const auto last = static_cast<std::size_t>(std::bit_width(numbers) - 1);
  const auto cut = [&](std::size_t band) { return evaluate::number_in_words(bands.type, bands.cuts[band]); };
  Names bounds;
  if ((column.present & (band_bit(first) - 1)) != 0) bounds.push_back("over " + cut(first - 1));
  if ((column.present & ~blanks) >> (last + 1) != 0) bounds.push_back("up to " + cut(last));
  if (bands.cuts_are_values && first == last) bounds = {bands.name(first)};
  if (bounds.empty()) return "not blank";
  return joined(bounds, ", ") + ((allowed & blanks) != 0 ? " or blank" : "");
}

class RuleGrower {
 public:
  RuleGrower(const Table& table, const Names& features, const ValuedRows& valued, const Progress& progress)
      : columns_(features.size()) {
    constexpr std::size_t most_cells = 4'000'000;
    Rows rows;
    const std::size_t most_rows = std::clamp<std::size_t>(most_cells / features.size(), 500, 30'000);
    for (const Row place : learn::spread_sample(all_rows(valued.rows.size()), most_rows)) {
      rows.push_back(valued.rows[place]);
      values_.push_back(valued.values[place]);
      weights_.push_back(valued.weights.empty() ? 1 : valued.weights[place]);
    }
    const double centre = mean(values_);
    for (double& value : values_) value -= centre;
    parallel_for(features.size(), [&](std::size_t i) {
      progress.check();
      const Column& column = table.column(features[i]);
      columns_[i] = {.name = features[i], .bands = evaluate::bands_of(column, rows, 24, 20)};
      columns_[i].of_row = columns_[i].bands.of_rows(column, rows);
      for (const std::uint8_t band : columns_[i].of_row) columns_[i].present |= band_bit(band);
    });
  }

  std::vector<Rule> grow() const {
    constexpr std::size_t most_leaves = 8;
    std::vector<Leaf> leaves{with_best_split({.places = all_rows(values_.size())})};
    while (leaves.size() < most_leaves) {
      const auto best = std::ranges::max_element(leaves, {}, [](const Leaf& leaf) { return leaf.split.gain; });
      if (best->split.gain == 0) break;
      const Leaf parent = std::move(*best);
      *best = child_of(parent, parent.split.side);
      leaves.push_back(child_of(parent, ~parent.split.side));
    }
    std::vector<Rule> rules;
    for (const Leaf& leaf : leaves) {
      if (!leaf.allowed.empty()) rules.push_back(rule_of(leaf));
    }
    return rules;
  }

 private:
  struct Sums {
    double rows = 0;
    double weight = 0;
    double total = 0;

    Sums operator+(const Sums& other) const { return {rows + other.rows, weight + other.weight, total + other.total}; }
    Sums operator-(const Sums& other) const { return {rows - other.rows, weight - other.weight, total - other.total}; }
    double mean() const { return total / weight; }
  };

  struct Cut {
    double gain = 0;
    std::size_t column = 0;
    BandSet side = 0;
  };

  struct Leaf {
    Rows places;
    std::vector<std::pair<std::size_t, BandSet>> allowed;  ///< by column, in the order of their first splits
    Cut split;
  };

  Cut best_cut(std::size_t column, const Rows& places) const {
    const evaluate::Bands& bands = columns_[column].bands;
    std::vector<Sums> sums(bands.size());
    for (const Row place : places) {
      Sums& own = sums[columns_[column].of_row[place]];
      own = own + Sums{1, weights_[place], weights_[place] * values_[place]};
    }
    Sums all;
    std::vector<std::size_t> order;
    const bool is_category = bands.type == ColumnType::Category;
    for (std::size_t band = 0; band < bands.size(); ++band) {
      all = all + sums[band];
      if (is_category ? sums[band].rows > 0 : band != bands.blanks()) order.push_back(band);
    }
    if (is_category) std::ranges::stable_sort(order, {}, [&](std::size_t band) { return sums[band].mean(); });

    const double fewest_rows = std::max(20.0, static_cast<double>(values_.size()) / 100);
    Cut best{.column = column};
    const auto consider = [&](const Sums& left, BandSet side) {
      const Sums right = all - left;
      if (left.rows < fewest_rows || right.rows < fewest_rows) return;
      const double gain = left.weight * right.weight / all.weight * std::pow(left.mean() - right.mean(), 2);
      if (gain > best.gain) best = {gain, column, side};
    };
    Sums left;
    BandSet side = 0;
    for (const std::size_t band : order) {
      consider(left = left + sums[band], side |= band_bit(band));
      if (!is_category) consider(left + sums[bands.blanks()], side | band_bit(bands.blanks()));
    }
    return best;
  }

  Leaf with_best_split(Leaf leaf) const {
    constexpr std::size_t most_clauses = 3;
    std::vector<Cut> cuts(columns_.size());
    parallel_for(cuts.size(), [&](std::size_t column) {
      if (leaf.allowed.size() < most_clauses || contains(leaf.allowed, column, &std::pair<std::size_t, BandSet>::first))
        cuts[column] = best_cut(column, leaf.places);
    });
    Sums all;
    for (const Row place : leaf.places) all = all + Sums{1, weights_[place], weights_[place] * values_[place]};
    double chance_gain = 0;  // what a split gains on average where the values have nothing to do with it
    for (const Row place : leaf.places) {
      chance_gain += std::pow(weights_[place] * (values_[place] - all.mean()), 2) / all.weight;
    }
    const Cut best = std::ranges::max(cuts, {}, &Cut::gain);
    const double tries = 10.0 * static_cast<double>(columns_.size());
    if (chance_gain > 0 && best.gain > chance_gain * (4 + 2 * std::log(tries))) leaf.split = best;
    return leaf;
  }

  Leaf child_of(const Leaf& parent, BandSet side) const {
    const BandedColumn& column = columns_[parent.split.column];
    Leaf child{.allowed = parent.allowed};
    for (const Row place : parent.places) {
      if ((side & band_bit(column.of_row[place])) != 0) child.places.push_back(place);
    }
    const auto earlier = std::ranges::find(child.allowed, parent.split.column, &std::pair<std::size_t, BandSet>::first);
    if (earlier == child.allowed.end()) {
      child.allowed.emplace_back(parent.split.column, side);
    } else {
      earlier->second &= side;
    }
    return with_best_split(std::move(child));
  }

  Rule rule_of(const Leaf& leaf) const {
    Rule rule;
    Names words;
    for (const auto& [index, allowed] : leaf.allowed) {
      const BandedColumn& column = columns_[index];
      rule.clauses.push_back({column.name, column.bands, allowed});
      const auto in_own_words = column.bands.type == ColumnType::Category ? levels_in_words : stretch_in_words;
      words.push_back(fmt::format("{} is {}", column.name, in_own_words(column, allowed & column.present)));
    }
    rule.words = joined(words, " and ");
    return rule;
  }

  std::vector<BandedColumn> columns_;
  std::vector<double> values_;
  std::vector<double> weights_;
};

}  // namespace

std::vector<bool> Rule::holds_for(const Table& table, std::span<const Row> rows) const {
  std::vector<bool> holds(rows.size(), true);
  for (const Clause& clause : clauses) {
    const std::vector<std::uint8_t> bands = clause.bands.of_rows(table.column(clause.column), rows);
    for (std::size_t i = 0; i < rows.size(); ++i) holds[i] = holds[i] && (clause.allowed & band_bit(bands[i])) != 0;
  }
  return holds;
}

std::vector<Rule> grow_rules(const Table& table, const Names& features, const ValuedRows& valued,
                             const Progress& progress) {
  if (valued.rows.empty()) return {};
  return RuleGrower(table, features, valued, progress).grow();
}

}  // namespace assay::boosting
