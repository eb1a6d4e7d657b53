#pragma once

#include <string>
#include <vector>

#include "core/table/column.h"

namespace assay {

struct LinkedColumn {
  std::string name;
  ColumnType type = ColumnType::Number;

  bool operator==(const LinkedColumn&) const = default;
};

/// Where all the rows of a linked table are.
struct ServerLink {
  std::string address;
  std::string query;  ///< gives the columns in order, as c0, c1 and so on
  std::vector<LinkedColumn> columns;
  double rows = 0;     ///< that the query gives
  double read_at = 0;  ///< in seconds since 1970, for the server's rows may change
  int sample = 0;      ///< how many rows the user asked for, if any
  int seed = 1;
  int steps_here = 0;      ///< the dataset's last steps, which the query lacks
  bool is_sample = false;  ///< of the table that is held beside the link

  bool operator==(const ServerLink&) const = default;
};

}  // namespace assay
