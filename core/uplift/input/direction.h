#pragma once

#include "core/evaluate/target.h"

namespace assay::uplift {

/// Whether less of an outcome is likely to be better: a cost or a loss, unless it is already negated. Of two classes,
/// the second is the event.
bool looks_like_a_loss(const evaluate::Target& outcome);

}  // namespace assay::uplift
