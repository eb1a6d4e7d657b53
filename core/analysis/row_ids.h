#pragma once

#include "core/table/table.h"

/// Calling a row by its id.
namespace assay {

/// The leftmost column that tells every row apart, by short texts or by whole numbers that lead the table or rise
/// through it. Null if there is none.
const Column* id_column(const Table& table);

/// "customerID 7590-VHVEG", or without `ids`, "Row 12".
std::string row_in_words(const Column* ids, Row row);

}  // namespace assay
