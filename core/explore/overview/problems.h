#pragma once

#include "core/analysis/findings.h"
#include "core/base/progress.h"
#include "core/explore/profile.h"

namespace assay::explore {

enum class ProblemKind { Copies, Blanks, Extremes, NearlyConstant, Constant, Identifier };

struct Problem {
  ProblemKind kind;
  std::string column;  ///< none for copies
  std::string text;
  std::vector<Action> mends;  ///< each adds a step
};

/// In the order of their kinds, and then of the columns.
std::vector<Problem> problems_of(const Table& table, const std::vector<ColumnProfile>& profiles,
                                 const Progress& progress = {});

/// A line for each kind, with the buttons that mend all of it at once.
std::vector<Premise> problem_lines(const std::vector<Problem>& problems);

}  // namespace assay::explore
