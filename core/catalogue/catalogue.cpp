#include "core/catalogue/catalogue.h"

#include "core/attribution/attribution.h"
#include "core/base/stored_checks.h"
#include "core/boosting/boosting.h"
#include "core/boosting/follow_ups/comparison.h"
#include "core/boosting/follow_ups/monitor.h"
#include "core/explore/chart/chart.h"
#include "core/explore/pivot/pivot.h"
#include "core/forecast/forecast.h"
#include "core/planning/planning.h"
#include "core/selection/selection.h"
#include "core/survival/survival.h"
#include "core/uplift/uplift.h"

namespace assay {

const std::vector<const AnalysisKind*>& catalogue() {
  static const AnalysisKind boost = boosting::kind(selection::selector_factory());
  static const AnalysisKind uplift = uplift::kind(selection::selector_factory());
  static const std::vector<const AnalysisKind*> kinds = {
      &explore::chart_kind(), &explore::pivot_kind(), &selection::kind(), &boost, &uplift, &attribution::kind(),
      &survival::kind(),      &forecast::kind(),      &planning::kind(),
  };
  return kinds;
}

std::vector<const AnalysisKind*> stored_kinds() {
  std::vector<const AnalysisKind*> kinds = catalogue();
  append(kinds, {&boosting::comparison_kind(), &boosting::monitor_kind()});
  return kinds;
}

const AnalysisKind& analysis_kind(std::string_view key) {
  for (const AnalysisKind* kind : stored_kinds()) {
    if (kind->key == key) return *kind;
  }
  stored::refuse_unknown("analysis", key);
}

}  // namespace assay
