#pragma once

#include "core/attribution/findings/scene.h"

namespace assay::attribution {

/// The headline, the summary and the key figures.
void add_answer(const Scene& scene, Findings& findings);

/// The caveats, the notes and the method.
void add_small_print(const Scene& scene, Findings& findings);

Section credit_section(const Scene& scene);
Section models_section(const Scene& scene);
Section flows_section(const Scene& scene);
Section paths_section(const Scene& scene);
Section money_section(const Scene& scene);
Section what_if_section(const Scene& scene);
Section journeys_section(const Scene& scene);

/// Which pairs of channels convert better or worse together. There must be some.
void add_synergy(const Scene& scene, const ShapleyOutcome& shapley, Section& section);

}  // namespace assay::attribution
