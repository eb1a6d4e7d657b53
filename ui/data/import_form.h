#pragma once

#include <vector>

#include "core/import/preview.h"
#include "ui/data/zone_dialog.h"

/// Between the import options and the dialog's form, in which each automatic choice says what was guessed.
namespace assay::ui {

/// Without the query and the columns' types and zones, which have controls of their own.
std::vector<Field> import_form_fields(SourceKind kind, const std::vector<DatabaseTable>& tables, const Values& options,
                                      const Values& decided);

Values import_form_values(Values options);

/// `options` after an edit in the form.
Values with_form_edit(Values options, const std::string& key, const Value& value);

Values with_column_type(Values options, const std::string& column, ColumnType type);

ZoneChoice zone_of_column(const Values& options, const std::string& column);
Values with_column_zone(Values options, const std::string& column, const ZoneChoice& choice);

}  // namespace assay::ui
