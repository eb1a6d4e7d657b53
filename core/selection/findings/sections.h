#pragma once

#include "core/selection/findings/view_model.h"

namespace assay::selection {

/// The headline, the summary and the key figures.
void add_answer(const ViewModel& view_model, Findings& findings);

/// The caveats, the notes and the method.
void add_caveats(const ViewModel& view_model, Findings& findings);

Section stand_ins_section(const ViewModel& view_model);

/// These need a target.
Section drivers_section(const ViewModel& view_model);
Section reliability_section(const ViewModel& view_model);
Section methods_section(const ViewModel& view_model);

/// The tree of features, and their correlations in its order.
void add_hierarchy(const ViewModel& view_model, Section& section);

/// The lasso's path and the like, for the methods that ran.
void add_workings(const ViewModel& view_model, Section& section);

}  // namespace assay::selection
