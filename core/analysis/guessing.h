#pragma once

#include "core/analysis/analysis.h"

namespace assay {

/// The settings `after` an edit, with fresh guesses for what the edit has outdated: the values of a column that was
/// swapped, choices that were guessed from it, settings that have come into view, and roles that the table lacks.
Values with_fresh_guesses(const AnalysisKind& kind, const Table& table, const Values& before, Values after);

}  // namespace assay
