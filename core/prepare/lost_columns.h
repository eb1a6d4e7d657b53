#pragma once

#include <vector>

#include "core/table/table.h"

namespace assay {

struct LostColumn {
  std::string name;
  std::string likely;  ///< the added column that it seems to have become, if any
};

struct ColumnChanges {
  std::vector<LostColumn> lost;  ///< in the old table only
  Names added;                   ///< in the new table only
};

/// Pairs lost columns with added ones by their names, and failing that by their places and types.
ColumnChanges compare_columns(const Table& before, const Table& after);

}  // namespace assay
