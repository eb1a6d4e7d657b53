#pragma once

#include "core/base/refusal.h"

namespace assay {

/// Inside a catch block, the exception as a message for the user.
Refusal current_refusal();

}  // namespace assay
