#pragma once

#include "core/selection/findings/view_model.h"

namespace assay::selection {

/// The headline, the summary and the key figures.
void add_answer(const ViewModel& view_model, Findings& findings);

/// The caveats, the notes and the method.
void add_caveats(const ViewModel& view_model, Findings& findings);

Section hierarchy_section(const ViewModel& view_model);
Section groups_section(const ViewModel& view_model);

/// These need a target.
Section size_section(const ViewModel& view_model);
Section quality_section(const ViewModel& view_model);
Section comparison_section(const ViewModel& view_model);

/// The lasso's path and the like. It has no figures where no method that ran leaves any.
Section workings_section(const ViewModel& view_model);

/// The picked feature's stand-ins, with buttons to swap, pin and bar.
void add_stand_ins(const ViewModel& view_model, Section& section);

/// Buttons that model or export the kept features.
void add_next_steps(const ViewModel& view_model, Section& section);

}  // namespace assay::selection
