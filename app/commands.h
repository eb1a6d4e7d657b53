#pragma once

#include <string>

#include "app/outputs.h"
#include "app/request.h"
#include "core/base/progress.h"

namespace assay::app {

/// Carries out any command but the window, and returns what it prints.
std::string run_command(const Request& request, const Progress& progress, Failures& failures);

}  // namespace assay::app
