#pragma once

#include "core/uplift/findings/view_model.h"

/// The parts of the findings.
namespace assay::uplift {

/// The headline, the summary, their buttons and the key figures.
void add_answer(const ViewModel& view_model, Findings& findings);

Section experiment_section(const ViewModel& view_model);

/// These need a run with validation.
Section decision_section(const ViewModel& view_model);
Section models_section(const ViewModel& view_model);
Section deciles_section(const ViewModel& view_model);
Section segments_section(const ViewModel& view_model);
Section drivers_section(const ViewModel& view_model);
Section best_arm_section(const ViewModel& view_model);

/// The caveats, notes and method.
void add_caveats(const ViewModel& view_model, Findings& findings);

}  // namespace assay::uplift
