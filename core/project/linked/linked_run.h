#pragma once

#include "core/project/project.h"

/// Running an analysis on a table whose rows are on a server.
namespace assay::linked {

struct RunRequest {
  const Dataset& data;
  const ServerLink& link;  ///< the data's
  const AnalysisKind& kind;
  const Values& settings;
  const Outputs& others;
  Progress progress;
};

/// A result, and the table that it was run on.
struct Computed {
  ResultPointer result;
  Table table;
  Names notes;
  bool is_sample = false;
};

/// On a sample where that gives the same answer but for chance, from the server's totals where it can count them, and
/// otherwise on all the rows.
Run run_linked(const RunRequest& request);

}  // namespace assay::linked
