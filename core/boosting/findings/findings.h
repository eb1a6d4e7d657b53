#pragma once

#include "core/boosting/findings/subject.h"

namespace assay::boosting {

Findings make_findings(const Subject& subject);

Section overview_section(const Subject& subject);
Section fitting_section(const Subject& subject);

/// These need an evaluation, and in turn a leaderboard, classes, classes and a number.
Section comparison_section(const Subject& subject);
Section threshold_section(const Subject& subject);
Section targeting_section(const Subject& subject);
Section residuals_section(const Subject& subject);

/// These need an explanation.
Section effects_section(const Subject& subject);
Section rows_section(const Subject& subject);

/// Of the positive class, or the chosen one against the rest.
Figure roc_figure(const Subject& subject);

/// Whether the differences on the leaderboard are real.
std::string comparison_verdict(const Evaluation& evaluation);

/// Add the choice of a column, and the errors for each of its levels.
void add_error_rates_by_level(Section& section, const Subject& subject, double threshold);
void add_misses_by_level(Section& section, const Subject& subject);

}  // namespace assay::boosting
