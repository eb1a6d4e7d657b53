#pragma once

#include <optional>

#include "core/analysis/analysis.h"
#include "core/boosting/models/refresh.h"
#include "core/evaluate/shift.h"

/// Whether a model still holds on new rows, and refreshing it from them.
namespace assay::boosting {

/// Its table is the model's own, so that a refreshed model scores raw rows through the same steps.
const AnalysisKind& monitor_kind();

inline const std::string model_role = "model";
inline const std::string new_rows_role = "new-rows";  ///< with the columns as the model reads them
inline const std::string earlier_refresh_role = "earlier";

/// Rows with like predictions.
struct PredictionBand {
  double predicted = 0;
  Estimate actual;
};

struct Monitoring {
  std::string target;
  std::uint32_t rows = 0;
  std::vector<evaluate::Shift> shifts;
  std::vector<double> reliance;  ///< of the model on each shift's column, as a share

  evaluate::Metrics metrics;  ///< none without outcomes
  evaluate::Metrics tested_metrics;
  std::string verdict;
  std::vector<PredictionBand> bands;  ///< for a yes or no, or a number
  bool can_refresh = false;

  std::optional<RefreshTest> refresh;
  Values decisions;  ///< the user's on the old model, which a refreshed one keeps
  Names notes;
};

Findings monitor_findings(const Monitoring& monitoring, const Values& view);

}  // namespace assay::boosting
