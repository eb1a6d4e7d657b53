#pragma once

#include <string>
#include <vector>

#include "core/table/table.h"

/// Building the tables that a result exports.
namespace assay {

/// A column whose name is taken gets a number, so that none of the user's is lost.
Table with_added(Table table, const std::vector<Column>& added);

/// A category without the levels that no row has.
Column coded_column(std::string name, std::vector<Code> codes, Names levels);

[[noreturn]] void refuse_unknown_export(const std::string& what);

}  // namespace assay
