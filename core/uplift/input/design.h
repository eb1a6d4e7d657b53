#pragma once

#include "core/learn/features/features.h"
#include "core/uplift/input/experiment.h"

/// Whether the features are what an experiment needs: known beforehand, and alike in every arm.
namespace assay::uplift {

/// Features that are zero, no or blank in every row whose outcome is zero, where chance would have put 20 or more of
/// their other values among those rows.
Names followers_of_the_outcome(const Experiment& experiment);

/// Features that differ between the control and a treatment with p < 0.001, after correcting for their number.
Names unbalanced_features(const Experiment& experiment, const learn::Features& features, const Progress& progress = {});

/// Stops the run with a question if any feature is in doubt.
void question_design(const Experiment& experiment, const learn::Features& features, const Settings& settings,
                     const Progress& progress = {});

}  // namespace assay::uplift
