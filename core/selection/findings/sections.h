#pragma once

#include "core/selection/findings/scene.h"

namespace assay::selection {

/// The headline, the summary and the key figures.
void add_answer(const Scene& scene, Findings& findings);

/// The caveats, the notes and the method.
void add_small_print(const Scene& scene, Findings& findings);

Section hierarchy_section(const Scene& scene);
Section groups_section(const Scene& scene);

/// These need a target.
Section size_section(const Scene& scene);
Section quality_section(const Scene& scene);
Section comparison_section(const Scene& scene);

/// The lasso's path and the like. It has no figures where no method that ran leaves any.
Section workings_section(const Scene& scene);

/// The picked feature's stand-ins, with buttons to swap, pin and bar.
void add_stand_ins(const Scene& scene, Section& section);

/// Buttons that model or export the kept features.
void add_next_steps(const Scene& scene, Section& section);

}  // namespace assay::selection
