#pragma once

#include <span>

#include "core/base/progress.h"
#include "core/study/arm_shares.h"

/// Experiments that assigned whole stores, households or days.
namespace assay::study {

/// The fewest clusters in an arm from which an effect can be measured.
inline constexpr std::size_t fewest_clusters = 4;

/// Text, or numbers under the name of an id: values that name something, and do not measure it.
bool names_things(const Column& column);

/// All of `rows` for text. For numbers, whose values are slower to tell apart, a sample.
Rows rows_to_count_by(const Column& column, std::span<const Row> rows);

/// Whether the arms share a range of these numbers or dates. A price or a launch that parts them forms no clusters.
bool arms_interleave(const Column& column, std::span<const Row> rows, const ArmCodes& arms);

/// The column whose values each lie in one arm, far beyond chance, or null. Of several, an id comes before a
/// measurement, and the coarser before the finer.
const Column* find_cluster_column(std::span<const Column> columns, std::span<const Row> rows, const ArmCodes& arms,
                                  const Progress& progress);

}  // namespace assay::study
