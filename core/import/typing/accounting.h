#pragma once

#include "core/import/typing/raw_column.h"

/// Accountants write a dash for zero, and others for a missing value.
namespace assay::reading {

/// Whether a parsed column has bare dashes, holds money, and writes zero in no other way.
bool dashes_are_zeros(const RawColumn& column, const Names& declared_missing);

/// For such a column, which must have its text.
void read_dashes_as_zeros(RawColumn& column, const Names& declared_missing);

}  // namespace assay::reading
