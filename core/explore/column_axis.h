#pragma once

#include "core/base/wording.h"
#include "core/table/column.h"

namespace assay::explore {

inline NumberStyle style_of(const Column& column) {
  return column.type() == ColumnType::DateTime ? NumberStyle::Date : NumberStyle::Plain;
}

}  // namespace assay::explore
