#include "core/uplift/findings/findings.h"

#include "core/uplift/findings/premises.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

std::vector<Section> sections_of(const Scene& scene) {
  if (!scene.arm.assessment) return {experiment_section(scene)};
  std::vector<Section> sections = {decision_section(scene), experiment_section(scene), models_section(scene),
                                   deciles_section(scene)};
  if (!scene.arm.drivers.empty()) append(sections, {segments_section(scene), drivers_section(scene)});
  if (scene.outcome.arms.size() > 1 && scene.outcome.has_model()) sections.push_back(best_arm_section(scene));
  return sections;
}

}  // namespace

Findings make_findings(const Outcome& outcome, const View& view) {
  const Scene scene{outcome, view, shown_arm(outcome, view)};
  Findings findings{.study = premises_of(outcome), .sections = sections_of(scene)};
  add_answer(scene, findings);
  add_small_print(scene, findings);
  return findings;
}

}  // namespace assay::uplift
