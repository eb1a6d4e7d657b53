#include "core/attribution/findings/findings.h"

#include "core/attribution/findings/premises.h"
#include "core/attribution/findings/sections.h"

namespace assay::attribution {

Findings make_findings(const Outcome& outcome, const View& view) {
  const ViewModel view_model(outcome, view);
  Findings findings;
  add_answer(view_model, findings);
  findings.study = premises_of(outcome);
  for (const auto section : {credit_section, models_section, flows_section, paths_section, money_section,
                             what_if_section, journeys_section}) {
    findings.sections.push_back(section(view_model));
  }
  add_caveats(view_model, findings);
  return findings;
}

}  // namespace assay::attribution
