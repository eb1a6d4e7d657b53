#include "core/analysis/exporting.h"

#include "core/base/refusal.h"
#include "core/base/wording.h"

namespace assay {

Table with_added(Table table, const std::vector<Column>& added) {
  for (const Column& column : added) {
    std::string name = column.name();
    for (int copy = 2; table.find(name); ++copy) name = fmt::format("{}_{}", column.name(), copy);
    table = table.with(column.renamed(name));
  }
  return table;
}

Column coded_column(std::string name, std::vector<Code> codes, Names levels) {
  const Rows rows = all_rows(codes.size());
  return Column::of_codes(std::move(name), std::move(codes), std::move(levels)).take(rows);
}

void refuse_unknown_export(const std::string& what) {
  refuse("This result has nothing called {} to export.", in_quotes(what));
}

}  // namespace assay
