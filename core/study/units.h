#pragma once

#include <optional>

#include "core/study/coded_sample.h"
#include "core/study/groups.h"

namespace assay::study {

/// People, accounts or the like, each with several rows.
struct Units {
  Names columns;  ///< an id, or features that together tell the units apart
  Names ids;      ///< the columns that only name the units, and are no features
  Groups groups;
};

/// Units are found where the target, or most other columns, barely vary within the values of a column or of several.
/// A store or product that comes back with changing outcomes is none. The `sample` is of `rows`, and `dates` may be
/// null.
std::optional<Units> find_units(const CodedSample& sample, std::span<const Row> rows, const Column* dates);

}  // namespace assay::study
