#pragma once

#include <string_view>

#include "core/table/table.h"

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

/// `names` has the table's name for each of the file's columns.
bool is_true_total(const TotalRow& total, const Names& names, const Table& table);

/// The last row has no label or any other text, and its numbers are the sums of those above.
bool ends_in_bare_total(const Table& table);

}  // namespace assay::reading
