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
      &selection::kind(),
      &boost,
      &uplift,
      &attribution::kind(),
      &survival::kind(),
      &forecast::kind(),
      &planning::kind(),
      &explore::chart_kind(),
      &explore::pivot_kind(),
  };
  return kinds;
}

const AnalysisKind& analysis_kind(std::string_view key) {
  for (const AnalysisKind* kind : catalogue()) {
    if (kind->key == key) return *kind;
  }
  // These start only from a model, and so have no command or button of their own.
  for (const AnalysisKind* kind : {&boosting::comparison_kind(), &boosting::monitor_kind()}) {
    if (kind->key == key) return *kind;
  }
  stored::refuse_unknown("analysis", key);
}

}  // namespace assay
