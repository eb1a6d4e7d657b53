#include "core/uplift/findings/premises.h"

#include <fmt/format.h>

namespace assay::uplift {

std::optional<Premise> extremes_premise(const Outcome& outcome) {
  const study::Description& study = outcome.study;
  if (study.extremes.empty()) return std::nullopt;
  const bool is_one = study.extremes.size() == 1;
  const std::string found = study::extremes_in_words(study, outcome.measure) + ", far beyond all others.";
  const std::string them = is_one ? "it" : "them";
  if (study.keeps_extremes) {
    return Premise{fmt::format("{} As you asked, {} in full, and may decide the result.", found,
                               is_one ? "it counts" : "they count"),
                   {{.label = "Cap " + them,
                     .help = "Counts such a value as the furthest of the others.",
                     .kind = ActionKind::Rerun,
                     .changes = {{"keep-extremes", false}}}}};
  }
  return Premise{fmt::format("{} {} capped at the next furthest value, so as not to decide the result.", found,
                             is_one ? "It was" : "They were"),
                 {{.label = fmt::format("Count {} in full", them),
                   .help = "The result then rests on which arm happened to get such a value.",
                   .kind = ActionKind::Rerun,
                   .changes = {{"keep-extremes", true}}}}};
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
