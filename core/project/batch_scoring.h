#pragma once

#include "core/project/scoring.h"

namespace assay {

/// As score_file(), for a source of any size. A large one goes through in batches, and only its scores stay in memory,
/// if the model ranks them. A model whose steps need all the rows at once, such as a summary, gets them all.
ScoringSummary score_source(const Run& run, const ScoringJob& job, const Progress& progress = {});

/// In batches, whatever the size.
ScoringSummary score_in_batches(const Run& run, const ScoringJob& job, const Progress& progress = {});

}  // namespace assay
