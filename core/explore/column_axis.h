#pragma once

#include "core/analysis/figure.h"
#include "core/table/column.h"

namespace assay::explore {

inline NumberStyle style_of(const Column& column) {
  return column.type() == ColumnType::DateTime ? NumberStyle::Date : NumberStyle::Plain;
}

inline Axis axis_of(const Column& column) { return {.title = column.name(), .style = style_of(column)}; }

}  // namespace assay::explore
