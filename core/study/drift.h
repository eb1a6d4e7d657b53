#pragma once

#include <optional>

#include "core/base/progress.h"
#include "core/evaluate/target.h"
#include "core/study/splits.h"

namespace assay::study {

/// Whether later rows are harder to predict from earlier ones than from others at random, beyond noise. Quick
/// models of the `features` are tested both ways on the same rows. Nothing where the rows are too few to tell.
std::optional<bool> is_worse_forwards(const Table& table, const Names& features, const evaluate::Target& target,
                                      const SplitPlan& plan, const Progress& progress);

}  // namespace assay::study
