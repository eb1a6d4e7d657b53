#include "core/selection/findings/findings.h"

#include "core/selection/findings/sections.h"

namespace assay::selection {

Findings make_findings(const Outcome& outcome, const View& view) {
  const ViewModel view_model(outcome, view);
  Findings findings;
  add_answer(view_model, findings);
  add_caveats(view_model, findings);

  findings.sections.push_back(hierarchy_section(view_model));
  if (view_model.verification) {
    findings.sections.push_back(size_section(view_model));
    findings.sections.push_back(quality_section(view_model));
  }
  findings.sections.push_back(groups_section(view_model));
  if (view_model.verification) findings.sections.push_back(comparison_section(view_model));
  if (Section workings = workings_section(view_model); !workings.figures.empty())
    findings.sections.push_back(std::move(workings));
  return findings;
}

}  // namespace assay::selection
