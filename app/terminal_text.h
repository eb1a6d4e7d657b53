#pragma once

#include <string>

#include "core/analysis/findings.h"
#include "core/base/refusal.h"

/// Assay's words on a terminal.
namespace assay::app {

/// A control character in the user's text could move the cursor or break a table.
std::string printable(std::string text);

std::string findings_text(const Findings& findings);

/// The message, with its setting and each remedy as flags.
std::string refusal_text(const Refusal& refusal);

}  // namespace assay::app
