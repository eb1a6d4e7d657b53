#pragma once

#include "core/base/schema.h"
#include "core/prepare/scoring_clocks.h"
#include "core/prepare/scoring_input.h"

/// Making rows ready for a model that was trained on a dataset.
namespace assay {

/// What the user can say about values that are unlike those of training, and about the table of scores.
struct ScoringAnswers {
  Names rescalings;  ///< such as “fee/100”
  Names clocks;      ///< such as “sold_at=Europe/Paris”
  bool score_anyway = false;
  bool ranked = false;
  bool as_prepared = false;
};

const Schema<ScoringAnswers>& scoring_schema();

struct ScoringRows {
  Table prepared;    ///< has the needed columns, with the types that they had in training
  Table as_typed;    ///< the same rows as they were given, to stand beside the scores
  Table unprepared;  ///< the columns that the steps start from
  Table unprepared_in_training;
  Names notes;
  std::vector<ClockDoubt> clock_doubts;
};

/// Replays the steps that the `needed` columns come from, and no filter. Refuses a missing column by name.
/// `options` are the import choices, the answers to the steps' questions, and ScoringAnswers.
ScoringRows prepare_for_scoring(const Dataset& trained_on, const Names& needed, const ScoringInput& input,
                                const Values& options = {}, const Progress& progress = {});

}  // namespace assay
