#pragma once

#include <span>
#include <string_view>

#include "core/import/typing/raw_column.h"

/// A label makes a row a candidate, and the numbers decide: Total is also the name of an oil company.
namespace assay::reading {

/// A row that is labelled as a total.
struct TotalRow {
  Names cells;
  std::size_t label_column = 0;
  std::size_t line = 0;
};

/// How far a total may be from the sum of rounded numbers, as a share of it.
inline constexpr double total_rounding = 0.005;

/// A label that says nothing but "total".
bool is_plain_total(std::string_view cell);

/// That, or one such as "Total sales".
bool is_total_label(std::string_view cell);

// The columns' types are those that presume_types() gives, and sums leave out the `subtotals`.

bool is_true_total(const TotalRow& total, std::span<const RawColumn> columns, const Rows& subtotals);

/// The last row has no label or any other text, and its numbers are the sums of those above.
bool ends_in_bare_total(std::span<const RawColumn> columns, const Rows& subtotals, const Names& declared_missing);

}  // namespace assay::reading
