#pragma once

#include "core/prepare/unfamiliar.h"
#include "core/project/project.h"

namespace assay {

struct ScoringJob {
  std::filesystem::path input;
  Values import_options;    ///< and the answers to questions
  std::vector<Step> steps;  ///< filters and new columns for the output, worked out from the input
  std::filesystem::path output;
  bool contributions = false;
};

struct ScoringSummary {
  std::size_t rows = 0;
  Names notes;
  std::vector<Unfamiliar> inputs;
};

bool can_score(const Analysis& analysis);

/// Writes every row of the input as it was typed, with the model's scores added. Asks first if most rows are unlike
/// those of training.
ScoringSummary score_file(const Run& run, const ScoringJob& job, const Progress& progress = {});

/// What --json prints.
Json summary_of(const ScoringSummary& summary);

}  // namespace assay
