#pragma once

#include <string_view>

#include "core/base/progress.h"
#include "core/table/table.h"

/// Which rows the grid shows, and in what order.
namespace assay {

enum class Direction { Ascending, Descending };

/// Stable, with blanks last either way. Text ignores case, and puts "item 2" before "item 10".
Rows sorted_rows(const Column& column, Rows rows, Direction direction, const Progress& progress = {});

/// The rows in which some cell's text contains `sought`, in any letter case.
Rows search_rows(const Table& table, std::string_view sought, const Progress& progress = {});

}  // namespace assay
