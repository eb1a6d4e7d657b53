#pragma once

#include "core/boosting/outcome.h"

namespace assay::boosting {

/// Works out from the predictions the curves and tables that findings show, so that those never sort the rows.
void add_diagnostics(Evaluation& evaluation, const Progress& progress);

}  // namespace assay::boosting
