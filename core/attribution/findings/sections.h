#pragma once

#include "core/attribution/findings/scene.h"

namespace assay::attribution {

Findings findings_of(const Scene& scene);

Section credit_section(const Scene& scene);
Section models_section(const Scene& scene);
Section flows_section(const Scene& scene);
Section paths_section(const Scene& scene);
Section money_section(const Scene& scene);
Section what_if_section(const Scene& scene);
Section journeys_section(const Scene& scene);

/// The models that give a channel its smallest and its largest share.
struct Dispute {
  Model least_by = Model::Last;
  Model most_by = Model::Last;
  double least = blank;
  double most = blank;
};

Dispute dispute_over(const Scene& scene, std::size_t channel);

/// For the channels on which the models differ most, a sentence each on how far and why.
Names disagreements(const Scene& scene, std::size_t most);

/// The best held-out AUC of any model, or nothing where conversion could not be predicted.
const Skill* best_skill(const Outcome& outcome);

/// How well paths predict conversion at all.
std::string predictiveness(const Scene& scene);

Names caveats_of(const Scene& scene);
Names method_of(const Scene& scene);

}  // namespace assay::attribution
