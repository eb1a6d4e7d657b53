#pragma once

#include <string_view>

#include "core/table/table.h"

namespace assay::expressions {

enum class Wanted { Value, Condition };

struct Translation {
  std::string sql;  ///< in which parameter ?N is a cell of the Nth input
  std::vector<Column> inputs;
};

/// Parses SQLite's expression grammar, and rewrites the expression so that SQLite answers what the user means.
/// Refuses what would mislead, such as a sum of texts, or differ from run to run.
Translation translate(const Table& table, std::string_view expression, Wanted wanted);

}  // namespace assay::expressions
