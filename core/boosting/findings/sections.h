#pragma once

#include "core/boosting/findings/view_model.h"

namespace assay::boosting {

/// The headline, the summary and the key figures.
void add_answer(const ViewModel& view_model, Findings& findings);

/// The caveats, the notes and the method.
void add_caveats(const ViewModel& view_model, Findings& findings);

Section overview_section(const ViewModel& view_model);
Section fitting_section(const ViewModel& view_model);

/// These need an evaluation, and in turn a leaderboard, classes, classes and a number.
Section comparison_section(const ViewModel& view_model);
Section threshold_section(const ViewModel& view_model);
Section targeting_section(const ViewModel& view_model);
Section residuals_section(const ViewModel& view_model);

/// These need an explanation.
Section effects_section(const ViewModel& view_model);
Section rows_section(const ViewModel& view_model);

/// Whether the differences on the leaderboard are real.
std::string comparison_verdict(const Evaluation& evaluation);

}  // namespace assay::boosting
