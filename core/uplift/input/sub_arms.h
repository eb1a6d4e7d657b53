#pragma once

#include "core/uplift/input/arms.h"

/// Columns that split the treated into versions of the treatment.
namespace assay::uplift {

/// Whether the column has one value throughout the control, and a few among the treated.
bool varies_only_among_treated(const Column& column, std::span<const Row> rows, std::span<const ArmIndex> arms);

/// An arm for each combination of a treatment and the values of the settings' `sub_arms`.
Arms split_into_versions(Arms arms, const Table& table, const Settings& settings, Names& notes);

}  // namespace assay::uplift
