#pragma once

#include <span>

#include "core/base/progress.h"
#include "core/table/column.h"

namespace assay {

/// Rows that agree in every key. Groups are numbered in order of first appearance, and blank is a value like any other.
struct Groups {
  Rows of_row;
  Rows first_row;

  std::size_t count() const { return first_row.size(); }
};

Groups group_rows(std::span<const Column> keys, const Progress& progress = {});

}  // namespace assay
