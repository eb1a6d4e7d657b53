#pragma once

#include "core/learn/features/features.h"
#include "core/uplift/input/experiment.h"

/// Whether the features are what an experiment needs: known beforehand, and alike in every arm.
namespace assay::uplift {

/// Stops the run with a question if a feature looks like an outcome, or differs between the arms with p < 0.001.
void question_design(const Experiment& experiment, const learn::Features& features, const Settings& settings,
                     const Progress& progress = {});

}  // namespace assay::uplift
