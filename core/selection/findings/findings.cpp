#include "core/selection/findings/findings.h"

#include "core/selection/findings/sections.h"

namespace assay::selection {

Findings make_findings(const Outcome& outcome, const View& view) {
  const Scene scene(outcome, view);
  Findings findings;
  add_answer(scene, findings);
  add_small_print(scene, findings);

  findings.sections.push_back(hierarchy_section(scene));
  if (scene.verification) {
    findings.sections.push_back(size_section(scene));
    findings.sections.push_back(quality_section(scene));
  }
  findings.sections.push_back(groups_section(scene));
  if (scene.verification) findings.sections.push_back(comparison_section(scene));
  if (Section workings = workings_section(scene); !workings.figures.empty())
    findings.sections.push_back(std::move(workings));
  return findings;
}

}  // namespace assay::selection
