#include "core/boosting/findings/findings.h"

#include "core/boosting/findings/sections.h"

namespace assay::boosting {

Findings make_findings(const Outcome& outcome, const Table& table, const View& view) {
  const Scene scene{outcome, table, view};
  Findings findings;
  add_answer(scene, findings);
  add_small_print(scene, findings);
  std::vector<Section>& sections = findings.sections;
  if (outcome.evaluation && !outcome.evaluation->leaderboard.empty()) sections.push_back(comparison_section(scene));
  sections.push_back(overview_section(scene));
  if (outcome.evaluation && evaluate::has_classes(outcome.task)) {
    sections.push_back(threshold_section(scene));
    sections.push_back(targeting_section(scene));
  }
  if (outcome.evaluation && outcome.task == evaluate::Task::Regression) sections.push_back(residuals_section(scene));
  if (outcome.explanation) {
    sections.push_back(effects_section(scene));
    sections.push_back(rows_section(scene));
  }
  sections.push_back(fitting_section(scene));
  return findings;
}

}  // namespace assay::boosting
