#pragma once

#include "core/uplift/findings/view_model.h"

/// The parts of the findings.
namespace assay::uplift {

/// The headline, the summary, their buttons and the key figures.
void add_answer(const ViewModel& view_model, Findings& findings);

Section scorecard_section(const ViewModel& view_model);
Section decision_section(const ViewModel& view_model);
Section segments_section(const ViewModel& view_model);
Section checks_section(const ViewModel& view_model);

/// These need a run with validation. The deciles go at the top of the models' section.
Section models_section(const ViewModel& view_model);
void add_deciles(const ViewModel& view_model, Section& section);

/// A sentence on each named segment whose groups clearly differ.
Names segment_differences(const ViewModel& view_model);

/// The button that plans a test like this one.
Action next_test_action(const ViewModel& view_model);

/// The caveats, notes and method.
void add_caveats(const ViewModel& view_model, Findings& findings);

}  // namespace assay::uplift
