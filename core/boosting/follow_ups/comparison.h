#pragma once

#include "core/analysis/analysis.h"
#include "core/boosting/outcome.h"

/// Several analyses of one target, side by side on the rows that all of them tested.
namespace assay::boosting {

const AnalysisKind& comparison_kind();

struct Comparison {
  std::string target;
  std::uint32_t rows = 0;
  evaluate::Metric metric = evaluate::Metric::LogLoss;
  std::vector<Standing> standings;        ///< the best first
  std::map<std::string, Names> features;  ///< by the name of a standing
};

}  // namespace assay::boosting
