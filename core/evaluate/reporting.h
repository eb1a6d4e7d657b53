#pragma once

#include <string>
#include <vector>

#include "core/analysis/findings.h"
#include "core/base/json.h"
#include "core/evaluate/metrics.h"

namespace assay::evaluate {

struct MetricDescription {
  Metric metric = Metric::Auc;
  std::string key;    ///< in JSON
  std::string label;  ///< "Log loss"
  std::string help;
  NumberStyle style = NumberStyle::Plain;
  bool higher_is_better = false;
};

const MetricDescription& describe(Metric metric);

/// {"auc": 0.845, "auc_low": 0.835, "auc_high": 0.855, ...}, with null for a blank.
Json metrics_json(const Metrics& metrics);

/// The first `most` of them.
std::vector<KeyFigure> key_figures(const Metrics& metrics, std::size_t most = 3);

/// Every metric with its interval and meaning, beside the `baseline`'s value.
Listing metrics_listing(const Metrics& metrics, const Metrics& baseline);

}  // namespace assay::evaluate
