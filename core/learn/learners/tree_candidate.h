#pragma once

#include "core/learn/learners/candidate.h"

namespace assay::learn {

/// A candidate for each plan. They share their bins and buffers, and so must take turns.
std::vector<std::unique_ptr<Candidate>> tree_candidates(const Training& training, std::span<const TreePlan> plans);

}  // namespace assay::learn
