#pragma once

#include <algorithm>
#include <vector>

#include "core/import/import.h"
#include "ui/data/zone_dialog.h"

/// Between the import options and the dialog's form, in which each automatic choice says what was guessed.
namespace assay::ui {

/// What a file's reader offers.
struct SourceOutline {
  std::vector<Field> fields;
  std::vector<TableEntry> tables;

  bool takes_queries() const { return std::ranges::find(fields, "query", &Field::key) != fields.end(); }
};

/// Without the query and the columns' types and zones, which have controls of their own.
std::vector<Field> import_form_fields(const SourceOutline& source, const Values& options, const Values& decided);

Values import_form_values(Values options);

/// `options` after an edit in the form.
Values with_form_edit(Values options, const std::string& key, const Value& value);

Values with_column_type(Values options, const std::string& column, ColumnType type);

ZoneChoice zone_of_column(const Values& options, const std::string& column);
Values with_column_zone(Values options, const std::string& column, const ZoneChoice& choice);

}  // namespace assay::ui
