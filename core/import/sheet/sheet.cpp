#include "core/import/sheet/sheet.h"

#include "core/base/wording.h"
#include "core/import/sheet/table_parts.h"
#include "core/import/sheet/table_reader.h"
#include "core/import/sheet_batches.h"

namespace assay::reading {

void Fault::raise(const std::string& file, std::size_t first_line) const {
  if (is_undecodable) throw Undecodable{first_line + line};
  refuse("{}, line {}: {}", file, first_line + line, problem);
}

RawTable read_sheet(const Sheet& sheet, const ReadRequest& request, const Progress& progress) {
  const ImportOptions& options = request.options;
  if (request.take_batch && options.table.empty()) return read_sheet_in_batches(sheet, request, progress);
  std::vector<TablePart> parts;
  // Searching for tables takes a pass over the sheet, so one that reads cleanly is searched only near its start.
  const auto finds_several = [&](bool is_suspected) {
    const Extent extent = !options.table.empty() ? Extent::Whole : is_suspected ? request.extent : Extent::Start;
    if (!options.one_table) parts = find_table_parts(sheet, options, extent, progress);
    return !parts.empty();
  };
  try {
    SheetTable whole = read_table(sheet, {}, request, progress);
    if (!finds_several(whole.may_be_several)) return std::move(whole.raw);
  } catch (const Refusal&) {
    if (!finds_several(true)) throw;
  }

  const TablePart* part = find_table(parts, options.table);
  std::optional<Refusal> question;
  if (!part) {
    question = which_table(sheet.origin().file, parts, options.table);
    if (request.extent == Extent::Whole) throw Refusal(*question);
    part = &parts.front();
  }
  ReadRequest of_part = request;
  if (part != &parts.front()) of_part.options.header_line.reset();  // that line lies in the first
  RawTable raw = read_table(sheet, part->region, of_part, progress).raw;
  raw.question = question;
  raw.decided["table"] = part->name;
  for (const TablePart& each : parts) raw.tables.push_back(each.name);
  raw.notes.insert(raw.notes.begin(), fmt::format("Of the file's {}, only {} is read.", counted(parts.size(), "table"),
                                                  in_quotes(part->name)));
  return raw;
}

}  // namespace assay::reading
