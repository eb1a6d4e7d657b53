#pragma once

#include <string>

#include "core/analysis/findings.h"
#include "core/base/progress.h"
#include "core/base/refusal.h"

/// Assay's words on a terminal.
namespace assay::app {

std::string findings_text(const Findings& findings);

/// The message, with its setting and each remedy as flags.
std::string refusal_text(const Refusal& refusal);

/// Draws on standard error if that is a terminal, and is otherwise silent.
Progress terminal_progress();
void erase_progress();

}  // namespace assay::app
