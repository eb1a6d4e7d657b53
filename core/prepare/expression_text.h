#pragma once

#include <string_view>

#include "core/table/table.h"

namespace assay {

struct TranslatedExpression {
  std::string sql;  ///< in which no division is of whole numbers
  std::vector<Column> inputs;
};

/// Refuses what SQLite would accept but answer misleadingly, such as one date minus another, or differently each time.
TranslatedExpression translate_expression(const Table& table, std::string_view expression);

}  // namespace assay
