#include "core/uplift/findings/premises.h"

namespace assay::uplift {

std::optional<Premise> extremes_premise(const Outcome& outcome) {
  return study::extremes_premise(outcome.study, outcome.measure, study::ExtremesAre::Capped);
}

Names doubts_about(const Outcome& outcome) {
  study::AssignmentDescription assignment = outcome.assignment;
  if (outcome.split_is_intended) assignment.odd_sizes.clear();
  return study::doubts_about_the_arms(assignment, outcome.study);
}

std::vector<Premise> premises_of(const Outcome& outcome) {
  std::vector<Premise> premises = study::assignment_premises(outcome.assignment, outcome.study);
  if (outcome.observational) {
    premises.push_back({"The treatment was not randomised, as you said, so the arms were weighted to be alike.",
                        {{.label = "Check that again",
                          .help = "Tests whether the arms are alike, and asks if they are not.",
                          .kind = ActionKind::Rerun,
                          .changes = {{"design", std::string("auto")}}}}});
  }
  append(premises, study::leak_premises(outcome.screening, outcome.included));
  return premises;
}

}  // namespace assay::uplift
