#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/evaluate/target.h"

namespace assay::study {

/// A column on the sampled rows, with its values numbered in ascending order.
struct CodedColumn {
  const Column* column = nullptr;
  std::vector<Code> codes;
  std::vector<std::uint32_t> counts;  ///< by code
  std::vector<float> ranks;           ///< by code: the mid-rank, as a share of the rows; empty for a category

  CodedColumn() = default;
  CodedColumn(const Column& source, std::span<const Row> rows);

  double share(std::size_t place) const {
    return counts[static_cast<std::size_t>(codes[place])] / static_cast<double>(codes.size());
  }

  /// The chance that two rows drawn at random have the same value.
  double match_probability() const;
};

/// Some of a sample's columns, by their places.
using Key = std::vector<std::size_t>;

/// Places of rows that share a key, and beside each such pair one that does not.
struct Pairs {
  std::vector<std::pair<Row, Row>> within;
  std::vector<std::pair<Row, Row>> between;
  std::size_t recurring_keys = 0;
};

/// How much a column differs in each kind of Pairs, summed.
struct Variation {
  double within = 0;
  double between = 0;
};

/// Counts the pairs that differ at all.
Variation disagreement(const CodedColumn& column, const Pairs& pairs);

/// The same for a category, and for numbers the distance in rank.
Variation rank_distance(const CodedColumn& column, const Pairs& pairs);

/// Rows of equal `keys` are paired, and compared with rows of the next higher key. `places` are those that take part.
Pairs pair_up(std::span<const std::uint64_t> keys, Rows places);

/// Enough rows and columns to tell copies and units by, in the same short time for a table of any size.
class CodedSample {
 public:
  /// `columns` must outlive this. Only `rows` are sampled, and all of them have a target.
  CodedSample(std::span<const Column> columns, const Column& target, std::span<const Row> rows);

  std::size_t size() const { return target_.codes.size(); }
  const std::vector<CodedColumn>& columns() const { return columns_; }
  const CodedColumn& target() const { return target_; }

  /// By place: equal for rows that are alike in `key`.
  std::vector<std::uint64_t> hashes(const Key& key) const;

  /// The same, but in an order in which neighbours differ a little in the column with the most values.
  std::vector<std::uint64_t> ranks(Key key) const;

  /// The places whose values in `key` would hardly meet again among so many distinct ones, were the columns
  /// independent.
  Rows improbable_places(const Key& key) const;

  /// Of the distinct improbable values of `key`: how many recur, and for each column how many differ from another in
  /// that column alone.
  struct Recurrence {
    std::size_t recurring = 0;
    std::vector<std::size_t> near_misses;
  };
  Recurrence recurrence(const Key& key) const;

  /// Whether rows are alike in `columns` more often than their values explain. Columns depend on each other, so chance
  /// is measured: where rows meet by chance, many more miss each other by one column.
  bool recurs_beyond_chance(const Key& columns) const;

 private:
  /// A code and its label never differ alone, so only one of them can show what chance does.
  Key without_redundant(Key key) const;

  std::vector<CodedColumn> columns_;
  CodedColumn target_;
};

}  // namespace assay::study
