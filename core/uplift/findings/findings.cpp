#include "core/uplift/findings/findings.h"

#include "core/uplift/findings/premises.h"
#include "core/uplift/findings/sections.h"

namespace assay::uplift {
namespace {

std::vector<Section> sections_of(const ViewModel& view_model) {
  std::vector<Section> sections = {scorecard_section(view_model), decision_section(view_model),
                                   segments_section(view_model)};
  if (view_model.arm.assessment) sections.push_back(models_section(view_model));
  sections.push_back(checks_section(view_model));
  std::erase_if(sections, [](const Section& section) { return section.figures.empty() && section.listings.empty(); });
  return sections;
}

}  // namespace

Findings make_findings(const Outcome& outcome, const View& view) {
  const Planner planner(outcome, view);
  const ViewModel view_model{outcome, view, planner, shown_arm(outcome, view, planner)};
  Findings findings{
      .study = premises_of(outcome),
      .sections = sections_of(view_model),
      .lead_figures = planner.terms().is_priced() ? Names{"profit", "effects"} : Names{"effects", "profit"}};
  add_answer(view_model, findings);
  add_caveats(view_model, findings);
  return findings;
}

}  // namespace assay::uplift
