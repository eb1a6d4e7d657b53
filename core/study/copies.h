#pragma once

#include <span>

#include "core/study/coded_sample.h"
#include "core/study/groups.h"

namespace assay::study {

/// Rows that are alike in all the `features`, where that happens more often than their values explain and the target
/// goes along. Empty where there are none. The `sample` is of those features.
Groups find_copies(const CodedSample& sample, std::span<const Column> features, const evaluate::Target& target);

}  // namespace assay::study
