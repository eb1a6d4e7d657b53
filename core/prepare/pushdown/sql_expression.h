#pragma once

#include "core/prepare/pushdown/scope.h"

/// Both take an expression that has been accepted here, and throw Untranslatable for one that the server might not
/// answer in the same way.
namespace assay::pushdown {

server::SqlValue sql_value(const Scope& scope, std::string_view expression);
std::string sql_condition(const Scope& scope, std::string_view expression);

}  // namespace assay::pushdown
