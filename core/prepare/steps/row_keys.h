#pragma once

#include <span>
#include <string>

#include "core/base/values.h"
#include "core/table/table.h"

/// Knowing particular rows again, in a table that may since have been sorted, added to or replaced.
namespace assay::steps {

struct RowKeys {
  std::string id;  ///< the column of ids; or else
  Names contents;  ///< the columns whose cells, hashed, stand in for one
  Names rows;      ///< each one's id; or its hash, and which it is among rows with that hash
};

/// `rows` ascend.
RowKeys keys_for(const Table& table, std::span<const Row> rows);

struct FoundRows {
  Rows rows;                ///< ascending; an id that has come to repeat finds all its rows
  std::size_t missing = 0;  ///< keys that find none
};

FoundRows find_rows(const Table& table, const RowKeys& keys);

}  // namespace assay::steps
