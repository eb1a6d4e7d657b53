#pragma once

#include "core/evaluate/metrics.h"
#include "core/prepare/scoring_input.h"
#include "core/prepare/unfamiliar.h"
#include "core/project/project.h"

namespace assay {

struct ScoringJob {
  std::filesystem::path input;
  Values import_options;    ///< and the answers to questions
  std::vector<Step> steps;  ///< filters and new columns for the output, worked out from the input
  std::filesystem::path output;
  ScoreRequest request;
};

struct ScoringSummary {
  std::size_t rows = 0;
  Names notes;
  std::vector<Unfamiliar> inputs;
  Names input_notes;          ///< those of the notes that are on reading and preparing the rows
  Names shifted;              ///< the inputs whose distribution has moved
  evaluate::Metrics metrics;  ///< if the rows have their outcome
};

struct Scored {
  Table table;  ///< every row, with the model's scores added
  ScoringSummary summary;
};

bool can_score(const Analysis& analysis);

/// Asks first if most rows are unlike those of training. `data` reaches back to its source, and `settings` hold
/// "contributions", "reasons" and the answers to questions.
Scored score_table(const Run& run, const std::string& name, const Dataset& data, const Values& settings,
                   const Values& view = {}, const Progress& progress = {});

/// The same for rows that have been read from the job's input.
Scored score_input(const Run& run, const ScoringInput& input, const ScoringJob& job, const Progress& progress = {});

/// The same from a file to a file, with every cell as it was typed.
ScoringSummary score_file(const Run& run, const ScoringJob& job, const Progress& progress = {});

/// What --json prints.
Json summary_of(const ScoringSummary& summary);

}  // namespace assay
