#pragma once

#include "core/boosting/findings/scene.h"

namespace assay::boosting {

Findings make_findings(const Scene& scene);

Section overview_section(const Scene& scene);
Section fitting_section(const Scene& scene);

/// These need an evaluation, and in turn a leaderboard, classes, classes and a number.
Section comparison_section(const Scene& scene);
Section threshold_section(const Scene& scene);
Section targeting_section(const Scene& scene);
Section residuals_section(const Scene& scene);

/// These need an explanation.
Section effects_section(const Scene& scene);
Section rows_section(const Scene& scene);

/// Of the positive class, or the chosen one against the rest.
Figure roc_figure(const Scene& scene);

/// Whether the differences on the leaderboard are real.
std::string comparison_verdict(const Evaluation& evaluation);

/// Add the choice of a column, and the errors for each of its levels.
void add_error_rates_by_level(Section& section, const Scene& scene, double threshold);
void add_misses_by_level(Section& section, const Scene& scene);

}  // namespace assay::boosting
