#pragma once

#include "core/project/linked/linked_run.h"

namespace assay::linked {

/// A chart or a pivot from groups that the server counts and adds up. Nothing for one that needs each value, as medians
/// and scatters do.
std::optional<Computed> tabulate_on_server(const RunRequest& request);

}  // namespace assay::linked
