#pragma once

#include "core/project/linked/linked_run.h"

namespace assay::linked {

struct ModelSample {
  Table table;
  Values settings;  ///< to lay over the analysis's own
  Names notes;
};

/// About how many rows it is to have. Only a table with more can be sampled.
double model_sample_rows(const ServerLink& link);

/// Drawn on the server. A person's or a store's rows come together, and where the analysis takes weights, rare outcomes
/// are drawn more often and weighted down.
ModelSample draw_model_sample(const RunRequest& request);

}  // namespace assay::linked
