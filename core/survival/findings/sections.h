#pragma once

#include "core/survival/findings/view_model.h"

namespace assay::survival {

Section staying_section(const ViewModel& view_model);
Section stages_section(const ViewModel& view_model);

/// Needs a start date.
Section cohorts_section(const ViewModel& view_model);

/// Needs rows that are still there.
Section remaining_section(const ViewModel& view_model);

/// Both need a booster.
Section drivers_section(const ViewModel& view_model);
Section accuracy_section(const ViewModel& view_model);

}  // namespace assay::survival
