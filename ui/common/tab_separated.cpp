#include "ui/common/tab_separated.h"

#include "core/import/csv_writer.h"

namespace assay::ui {

std::string tab_separated(const std::vector<Column>& columns, const Rows& rows, bool with_headings,
                          const Progress& progress) {
  std::string text;
  const auto add_line = [&](const auto& cell_of) {
    for (const Column& column : columns) text += cell_of(column) + (&column == &columns.back() ? '\n' : '\t');
  };
  if (with_headings) add_line([](const Column& column) { return spreadsheet_cell(column.name(), '\t'); });
  for (const Row row : rows) {
    progress.check();
    add_line([&](const Column& column) {
      return column.is_category() ? spreadsheet_cell(column.text(row), '\t') : column.text(row);
    });
  }
  if (rows.size() == 1 && !with_headings) text.pop_back();
  return text;
}

}  // namespace assay::ui
