#pragma once

#include <span>

#include "core/prepare/dataset.h"

/// Steps for what the user points at in the grid or in a plot. Each reads the whole table, so call it in a job.
namespace assay {

enum class Pick { Keep, Exclude };

/// An ordinary filter, if `rows` are exactly a range or some values of one or two of the `plotted` columns; or of any
/// one column, if none is plotted. Otherwise a step that knows the rows by their ids or their contents. `rows` ascend.
Step picked_rows_step(const Table& table, std::span<const Row> rows, Pick pick, const Names& plotted = {});

/// `typed` is as the user typed it, and empty for a blank.
Step correction_step(const Table& table, Row row, const std::string& column, const std::string& typed);

}  // namespace assay
