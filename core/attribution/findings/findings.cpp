#include "core/attribution/findings/findings.h"

#include "core/attribution/findings/premises.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {

Findings make_findings(const Outcome& outcome, const View& view) {
  const ViewModel view_model(outcome, view);
  Findings findings;
  add_answer(view_model, findings);
  findings.study = premises_of(outcome);
  for (const auto section :
       {credit_section, money_section, tests_section, parts_section, paths_section, journeys_section, models_section}) {
    findings.sections.push_back(section(view_model));
  }
  // Spend that is typed leaves the tabs where they were.
  if (!outcome.costs.spend.empty()) std::swap(findings.sections[0], findings.sections[1]);
  findings.lead_figures = view_model.budget ? Names{"budget", "efficiency"} : Names{"credit"};
  if (view_model.calibration && !view_model.budget) findings.lead_figures.emplace_back("tests");
  add_caveats(view_model, findings);
  return findings;
}

}  // namespace assay::attribution
