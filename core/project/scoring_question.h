#pragma once

#include <span>

#include "core/prepare/scoring.h"
#include "core/prepare/unfamiliar.h"

namespace assay {

/// Stops and asks where an input that matters is mostly unfamiliar, or seems to be in another unit. `found` and
/// `importances` are by input, and `answers` are those given so far.
void ask_if_unfamiliar(const ScoringRows& rows, const Table& training, std::span<const Unfamiliar> found,
                       std::span<const double> importances, const ScoringAnswers& answers);

}  // namespace assay
