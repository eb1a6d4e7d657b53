#pragma once

#include "core/learn/learners/kernel_basis.h"

namespace assay::learn {

/// `frame` with its numbers' axes slanted and stretched, so that distance counts in the directions in which the target
/// changes. Nothing unless that predicts the `pilot`'s held-out rows better, by more than a standard error.
std::optional<KernelFrame> slanted_frame(const Training& pilot, const KernelFrame& frame);

}  // namespace assay::learn
