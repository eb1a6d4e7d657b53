#include "core/boosting/findings/findings.h"

#include "core/boosting/findings/sections.h"

namespace assay::boosting {

Findings make_findings(const Outcome& outcome, const Table& table, const View& view) {
  const ViewModel view_model{outcome, table, view};
  Findings findings;
  add_answer(view_model, findings);
  add_caveats(view_model, findings);
  std::vector<Section>& sections = findings.sections;
  if (outcome.evaluation && !outcome.evaluation->leaderboard.empty())
    sections.push_back(comparison_section(view_model));
  sections.push_back(overview_section(view_model));
  if (outcome.evaluation && evaluate::has_classes(outcome.task)) {
    sections.push_back(threshold_section(view_model));
    sections.push_back(targeting_section(view_model));
  }
  if (outcome.evaluation && outcome.task == evaluate::Task::Regression)
    sections.push_back(residuals_section(view_model));
  if (outcome.explanation) {
    sections.push_back(effects_section(view_model));
    sections.push_back(rows_section(view_model));
  }
  sections.push_back(fitting_section(view_model));
  return findings;
}

}  // namespace assay::boosting
