#pragma once

#include "core/project/project.h"

namespace assay {

struct ScoringJob {
  std::filesystem::path input;
  Values import_options;
  std::vector<Step> steps;  ///< filters and new columns for the output, worked out from the input
  std::filesystem::path output;
  bool contributions = false;
};

struct ScoringSummary {
  std::size_t rows = 0;
  Names notes;
};

bool can_score(const Analysis& analysis);

/// Writes every row of the input as it was typed, with the model's scores added.
ScoringSummary score_file(const Run& run, const ScoringJob& job, const Progress& progress = {});

}  // namespace assay
