#pragma once

#include <vector>

#include "core/uplift/input/experiment.h"

/// The further outcomes of the scorecard.
namespace assay::uplift {

/// Whether the column can be read as an outcome without a question.
bool is_plain_metric(const Column& column, const Experiment& experiment);

/// Each as its column has it, whichever way is better, with extreme amounts capped as the outcome's are.
std::vector<evaluate::Target> read_metrics(const Experiment& experiment, const Settings& settings, Names& notes);

}  // namespace assay::uplift
