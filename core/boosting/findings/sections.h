#pragma once

#include "core/boosting/findings/scene.h"

namespace assay::boosting {

/// The headline, the summary and the key figures.
void add_answer(const Scene& scene, Findings& findings);

/// The caveats, the notes and the method.
void add_small_print(const Scene& scene, Findings& findings);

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

/// Whether the differences on the leaderboard are real.
std::string comparison_verdict(const Evaluation& evaluation);

}  // namespace assay::boosting
