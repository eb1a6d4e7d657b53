#pragma once

#include <span>
#include <vector>

#include "core/study/groups.h"
#include "core/study/splits.h"

/// When the rows happened.
namespace assay::study {

/// The one of these columns that most looks like the date of each row's event, or null.
const Column* event_dates(std::span<const Column> columns, const Groups& units);

/// Evaluation on a rolling origin (Tashman 2000). Rows without a time are on neither side. Groups that run across a
/// cut take turns: a few are tested, and the others are learned from.
std::vector<Split> forward_splits(std::span<const Row> rows, const SplitPlan& plan);

/// For each of `rows`, one of at most `count` stretches of time with like numbers of rows. An instant stays whole, and
/// rows without a time are spread over them all.
std::vector<Code> periods_of(const Column& time, std::span<const Row> rows, std::size_t count);

}  // namespace assay::study
