#pragma once

#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/table/table.h"
#include "core/uplift/input/sample.h"

namespace assay::uplift {

/// How far the treated are from the control, in standard deviations.
struct Imbalance {
  std::string label;  ///< the feature, with the value or blankness if that is where it differs most
  double difference = 0;
  double weighted = 0;  ///< after the sample's weights
};

/// The least balanced features first, and no more than a plot can show.
std::vector<Imbalance> measure_balance(const Table& table, const Names& features, const Sample& sample,
                                       const Progress& progress = {});

}  // namespace assay::uplift
