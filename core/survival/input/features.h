#pragma once

#include "core/study/study.h"
#include "core/survival/input/spells.h"

namespace assay::survival {

/// Whether a column is only known once the duration is: the duration in other terms, or a total that grows with it.
bool restates_duration(const Column& column, const Table& table, const Spells& spells);

/// The Study of these spells. It has no features where no column can be learned from, which leaves the curves.
study::Study study_spells(const Table& table, const Settings& settings, const Observed& observed, Names& notes,
                          const Progress& progress);

/// Each row of the table as gone or still there, for balancing splits.
evaluate::Target event_target(const Spells& spells, std::string name, std::size_t table_rows);

}  // namespace assay::survival
