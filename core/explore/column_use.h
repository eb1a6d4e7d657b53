#pragma once

#include "core/explore/profile.h"

namespace assay::explore {

/// How a column is best shown.
enum class ColumnUse {
  Quantity,
  FewNumbers,  ///< grouped by like a category, and summarised like a quantity
  Time,
  Category,
  Identifier,  ///< or free text, such as an address
};

/// From a sample of the rows, so quick enough for the window's thread.
ColumnUse use_of(const Column& column);

/// Whether it is an identifier, free text or a count of the rows, with another value in every row.
bool names_rows(const Column& column, const ColumnProfile& profile);

inline bool is_continuous(ColumnUse use) { return use == ColumnUse::Quantity || use == ColumnUse::Time; }

}  // namespace assay::explore
