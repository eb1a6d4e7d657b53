#pragma once

#include <string_view>

#include "core/base/progress.h"
#include "core/table/table.h"

/// SQLite's expression language over the rows of a table. Refusals blame the setting "expression".
namespace assay {

struct Evaluated {
  Column column;
  Names inputs;  ///< the columns that the expression reads
};

/// A number, or a date where every value is one, or else a category.
Evaluated evaluate_expression(const Table& table, std::string_view expression, const Progress& progress = {});

/// A number that is zero where the expression is false. Refuses one that is neither true nor false.
Evaluated evaluate_condition(const Table& table, std::string_view expression, const Progress& progress = {});

/// How to refer to a column in an expression.
std::string name_in_expression(const std::string& name);

}  // namespace assay
