#pragma once

#include "core/base/schema.h"
#include "core/table/table.h"

namespace assay::ui {

/// What the field can be set to: its own choices, the table's columns, or the values of one of them.
std::vector<Choice> choices_for(const Field& field, const Values& values, const Table& table);

}  // namespace assay::ui
