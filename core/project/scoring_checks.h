#pragma once

#include "core/prepare/scoring.h"
#include "core/project/scoring.h"

/// What scoring finds out about the new rows, besides their scores.
namespace assay {

/// Asks where the clock that times are read on is in doubt, and changes the scores. `rows` are `input` as prepared.
void ask_about_clocks(const Run& run, const ScoringInput& input, const ScoringRows& rows, const Values& options,
                      const Progress& progress);

/// Fills in `shifted`, with a note.
void note_shifts(const Run& run, const Table& prepared, ScoringSummary& summary, const Progress& progress);

/// The outcome of each row, made as in training, if `rows` have what it is made from. `steps` are those that they have
/// been through. One that cannot be read gives a note.
Table outcomes_of(const Run& run, const Table& rows, const std::vector<Step>& steps, const Values& options,
                  Names& notes, const Progress& progress);

}  // namespace assay
