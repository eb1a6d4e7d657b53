#pragma once

#include "core/attribution/findings/view_model.h"

namespace assay::attribution {

/// The headline, the summary and the key figures.
void add_answer(const ViewModel& view_model, Findings& findings);

/// The caveats, the notes and the method.
void add_caveats(const ViewModel& view_model, Findings& findings);

Section credit_section(const ViewModel& view_model);
Section models_section(const ViewModel& view_model);
Section flows_section(const ViewModel& view_model);
Section paths_section(const ViewModel& view_model);
Section money_section(const ViewModel& view_model);
Section what_if_section(const ViewModel& view_model);
Section journeys_section(const ViewModel& view_model);

/// Which pairs of channels convert better or worse together. There must be some.
void add_synergy(const ViewModel& view_model, const ShapleyOutcome& shapley, Section& section);

}  // namespace assay::attribution
