#pragma once

#include "core/analysis/findings.h"
#include "core/table/table.h"

namespace assay {

/// A Result that knows how many rows stand behind each of its marks and cells.
class PoolsGroups {
 public:
  virtual ~PoolsGroups() = default;

  /// Result::findings(), in which no number and no sentence is about fewer than `least_rows` rows.
  virtual Findings pooled_findings(const Table& table, const Values& view, std::size_t least_rows) const = 0;
};

}  // namespace assay
