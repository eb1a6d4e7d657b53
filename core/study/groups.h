#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/table/column.h"

namespace assay::study {

/// For each row of a table, the set of rows that it belongs to, numbered from 0. Empty where each row stands alone.
using Groups = std::vector<Code>;

/// Equal for equal cells of one column, blanks included.
inline std::uint64_t cell_key(const Column& column, std::size_t row) {
  if (column.is_blank_at(row)) return ~std::uint64_t{0};
  return column.is_category() ? static_cast<std::uint64_t>(column.codes()[row])
                              : std::bit_cast<std::uint64_t>(column.numbers()[row]);
}

/// The group of each of `rows`, numbered in order of appearance. Each blank is a group of its own.
std::vector<Code> group_codes(const Column& column, std::span<const Row> rows);

/// The same for rows that are already in `groups`; nothing if they are not.
std::vector<Code> group_codes(std::span<const Code> groups, std::span<const Row> rows);

Groups groups_by(const Column& column);

/// Rows that are alike in all these columns, of which there is at least one. Here blanks are alike.
Groups groups_alike_in(std::span<const Column> columns);

/// The finest groups that keep whole every group of either.
Groups joined_groups(const Groups& one, const Groups& other);

/// Of codes that are numbered from 0 without a gap.
std::size_t count_groups(std::span<const Code> codes);

}  // namespace assay::study
