#pragma once

#include "core/import/reader.h"
#include "core/server/address.h"
#include "core/server/sql.h"

/// Making a linked table of a server's table or of a query.
namespace assay::reading {

struct ServerRows {
  server::Address address;
  std::string table;  ///< empty for the user's query
  std::string query;
};

bool is_too_long_to_copy(const ServerRows& rows, const Progress& progress);

/// Text stays as the server stores it, but for a column of plain numbers or dates: nothing else could be repeated
/// there.
Source linked_source(const ServerRows& rows, const ReadRequest& request, const Progress& progress);

/// SQL for `number`, but NULL where it is one of the `missing` codes, such as -999.
std::string without_codes(const server::Sql& sql, std::string number, const Names& missing);

Remedy copying_remedy();

}  // namespace assay::reading
