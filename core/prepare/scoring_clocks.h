#pragma once

#include <vector>

#include "core/base/refusal.h"
#include "core/table/table.h"

/// A model reads hours and days from each time's own clock, so new times must be on the clocks of training.
namespace assay {

/// Times that could be read on several clocks, between which their hours do not decide.
struct ClockDoubt {
  std::string column;
  std::string cause;             ///< a sentence
  std::vector<Remedy> readings;  ///< each answers under "clock"; the first was applied
};

struct ClockedRows {
  Table table;
  Names notes;
  std::vector<ClockDoubt> doubts;
};

/// Where a column has offsets from UTC on only one side, puts its times in `rows` on the clock of `training`.
/// `as_typed` may have their texts. Each of `answers` is COLUMN=ZONE, or COLUMN=own for the times as they stand.
ClockedRows on_clocks_of_training(const Table& rows, const Table& as_typed, const Table& training,
                                  const Names& answers);

}  // namespace assay
