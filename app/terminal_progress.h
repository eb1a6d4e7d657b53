#pragma once

#include "core/base/progress.h"

namespace assay::app {

/// Draws on standard error if that is a terminal, and is otherwise silent.
Progress terminal_progress();
void erase_progress();

}  // namespace assay::app
