#pragma once

#include "core/uplift/findings/scene.h"

/// The parts of the findings.
namespace assay::uplift {

/// The headline, the summary, their buttons and the key figures.
void add_answer(const Scene& scene, Findings& findings);

Section experiment_section(const Scene& scene);

/// These need a run with validation.
Section decision_section(const Scene& scene);
Section models_section(const Scene& scene);
Section deciles_section(const Scene& scene);
Section segments_section(const Scene& scene);
Section drivers_section(const Scene& scene);
Section best_arm_section(const Scene& scene);

/// The caveats, notes and method.
void add_small_print(const Scene& scene, Findings& findings);

}  // namespace assay::uplift
