#pragma once

#include "core/boosting/deciding/profiler.h"
#include "core/boosting/findings/view_model.h"

namespace assay::boosting {

/// The headline, the summary and the key figures.
void add_answer(const ViewModel& view_model, Findings& findings);

/// A measure under a plain name. The field's own stays in the help.
KeyFigure plain_figure(const evaluate::Measurement& measured);

/// The caveats, the notes and the method.
void add_caveats(const ViewModel& view_model, Findings& findings);

/// For any outcome but a tested yes or no, which leads with its decision.
Section overview_section(const ViewModel& view_model);

/// For tested classes.
Section decision_section(const ViewModel& view_model);

/// Needs an explanation.
Section why_section(const ViewModel& view_model);

Section what_if_section(const ViewModel& view_model, const Profiler& profiler);

/// For a tested number, or tested classes.
Section weak_spots_section(const ViewModel& view_model);

/// The rest of that tab, which does not depend on the cut-off.
Section worst_rows_part(const ViewModel& view_model);

Section models_section(const ViewModel& view_model);

/// The learning curve, the tuning trials and the columns left out.
void add_fitting(Section& section, const Outcome& outcome);

/// The choice of tested rows in a sentence, and in key figures.
std::string decision_in_words(const ViewModel& view_model);
std::vector<KeyFigure> decision_figures(const ViewModel& view_model);

}  // namespace assay::boosting
