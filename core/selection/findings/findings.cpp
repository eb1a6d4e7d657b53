#include "core/selection/findings/findings.h"

#include "core/selection/findings/sections.h"

namespace assay::selection {

Findings make_findings(const Outcome& outcome, const View& view) {
  const ViewModel view_model(outcome, view);
  Findings findings;
  add_answer(view_model, findings);
  add_caveats(view_model, findings);

  if (view_model.verification) {
    findings.sections = {drivers_section(view_model), stand_ins_section(view_model), reliability_section(view_model),
                         methods_section(view_model)};
  } else {
    findings.sections = {stand_ins_section(view_model)};
    add_workings(view_model, findings.sections.front());
  }
  // The first tab's plots show the answer. Without a target, those are the tree and the heat map.
  const std::vector<Figure>& first = findings.sections.front().figures;
  for (const Figure& figure : first) {
    const bool is_map = std::holds_alternative<TreePlot>(figure.plot) || std::holds_alternative<HeatMap>(figure.plot);
    if (view_model.verification || is_map) findings.lead_figures.push_back(figure.id);
  }
  return findings;
}

}  // namespace assay::selection
