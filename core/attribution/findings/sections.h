#pragma once

#include "core/attribution/findings/reading.h"

namespace assay::attribution {

Findings findings_of(const Reading& reading);

Section credit_section(const Reading& reading);
Section models_section(const Reading& reading);
Section flows_section(const Reading& reading);
Section paths_section(const Reading& reading);
Section money_section(const Reading& reading);
Section what_if_section(const Reading& reading);
Section journeys_section(const Reading& reading);

/// The models that give a channel its smallest and its largest share.
struct Dispute {
  Model least_by = Model::Last;
  Model most_by = Model::Last;
  double least = blank;
  double most = blank;
};

Dispute dispute_over(const Reading& reading, std::size_t channel);

/// For the channels on which the models differ most, a sentence each on how far and why.
Names disagreements(const Reading& reading, std::size_t most);

/// The best held-out AUC of any model, or nothing where conversion could not be predicted.
const Skill* best_skill(const Outcome& outcome);

/// How well paths predict conversion at all.
std::string predictiveness(const Reading& reading);

Names caveats_of(const Reading& reading);
Names method_of(const Reading& reading);

}  // namespace assay::attribution
