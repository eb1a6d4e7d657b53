#pragma once

#include "core/base/stored.h"
#include "core/table/column.h"

/// The quoted names are the file format. docs/reference/project-files.md says how to change it.
namespace assay {

constexpr auto stored_schema(stored::Type<ColumnType>) {
  return stored::enumeration<ColumnType>("table.column_type", {
                                                                  {"number", ColumnType::Number},
                                                                  {"category", ColumnType::Category},
                                                                  {"datetime", ColumnType::DateTime},
                                                              });
}

}  // namespace assay
