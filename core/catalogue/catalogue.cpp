#include "core/catalogue/catalogue.h"

#include "core/attribution/attribution.h"
#include "core/base/stored_checks.h"
#include "core/boosting/boosting.h"
#include "core/selection/selection.h"
#include "core/uplift/uplift.h"

namespace assay {

const std::vector<const AnalysisKind*>& catalogue() {
  static const std::vector<const AnalysisKind*> kinds = {
      &selection::kind(),
      &boosting::kind(),
      &uplift::kind(),
      &attribution::kind(),
  };
  return kinds;
}

const AnalysisKind& analysis_kind(std::string_view key) {
  for (const AnalysisKind* kind : catalogue()) {
    if (kind->key == key) return *kind;
  }
  stored::refuse_unknown("analysis", key);
}

}  // namespace assay
