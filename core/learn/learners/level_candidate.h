#pragma once

#include "core/learn/learners/candidate.h"

namespace assay::learn {

inline bool has_many_levels(const Encoding& encoding, std::size_t input) {
  return encoding.inputs[input].is_category() && encoding.columns[encoding.inputs[input].column].has_many_levels();
}

/// The linear learner's part for columns with many levels: one candidate for each. A column's indicators never overlap,
/// so its ridge regression is one division for each level, and its penalty can be estimated from the data.
std::vector<std::unique_ptr<Candidate>> level_candidates(const Training& training, double rate);

}  // namespace assay::learn
