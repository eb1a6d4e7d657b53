#include "core/uplift/findings/findings.h"

#include "core/uplift/findings/premises.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

std::vector<Section> sections_of(const ViewModel& view_model) {
  if (!view_model.arm.assessment) return {experiment_section(view_model)};
  std::vector<Section> sections = {decision_section(view_model), experiment_section(view_model),
                                   models_section(view_model), deciles_section(view_model)};
  if (!view_model.arm.drivers.empty()) append(sections, {segments_section(view_model), drivers_section(view_model)});
  if (view_model.outcome.arms.size() > 1 && view_model.outcome.has_model())
    sections.push_back(best_arm_section(view_model));
  return sections;
}

}  // namespace

Findings make_findings(const Outcome& outcome, const View& view) {
  const ViewModel view_model{outcome, view, shown_arm(outcome, view)};
  Findings findings{.study = premises_of(outcome), .sections = sections_of(view_model)};
  add_answer(view_model, findings);
  add_caveats(view_model, findings);
  return findings;
}

}  // namespace assay::uplift
