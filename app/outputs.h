#pragma once

#include <filesystem>
#include <vector>

#include "app/request.h"
#include "core/base/refusal.h"
#include "core/project/project.h"

/// The files that a command writes.
namespace assay::app {

/// Outputs that could not be written. They cost neither the findings nor the other outputs, and are reported last.
using Failures = std::vector<Refusal>;

/// Call it before any work, so that a refusal costs no wait. `inputs` are those beyond the request's own.
void check_outputs(const Request& request, std::vector<std::filesystem::path> inputs = {});

/// The project file and the report, as far as they are asked for.
void write_outputs(const Request& request, const Project& project, Failures& failures);
void write_exports(const Request& request, const Analysis& analysis, Failures& failures);

/// Without --force, a file that holds anything but its sample stays as it is.
void write_sample_tables(const Request& request, Failures& failures);

}  // namespace assay::app
