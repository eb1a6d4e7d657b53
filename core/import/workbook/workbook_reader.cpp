#include "core/import/workbook/workbook_reader.h"

#include <algorithm>

#include "core/base/wording.h"
#include "core/import/sheet/named_part.h"
#include "core/import/workbook/cell_text.h"
#include "core/import/workbook/grid_sheet.h"

namespace assay::reading {
namespace {

/// What the option `table` can name.
struct WorkbookChoices {
  Names names;
  std::vector<std::size_t> sheets;
  std::vector<const NamedTable*> tables;  ///< null for a whole sheet
  std::size_t offered = 0;

  void add(const std::string& name, std::size_t sheet, const NamedTable* table) {
    names.push_back(name);
    sheets.push_back(sheet);
    tables.push_back(table);
  }
};

/// A sheet with several named tables is offered as those. Hidden sheets are not offered, unless all are hidden.
WorkbookChoices choices_in(const Workbook& book, const InputFile& file) {
  if (book.sheets.empty()) refuse("{} is empty.", file.path.string());
  const bool has_visible = contains(book.sheets, false, &Worksheet::is_hidden);
  WorkbookChoices choices;
  for (const bool offers : {true, false}) {
    for (std::size_t sheet = 0; sheet < book.sheets.size(); ++sheet) {
      const bool is_visible = !book.sheets[sheet].is_hidden || !has_visible;
      const bool has_several = std::ranges::count(book.tables, sheet, &NamedTable::sheet) > 1;
      if ((is_visible && !has_several) == offers) choices.add(book.sheets[sheet].name, sheet, nullptr);
      for (const NamedTable& table : book.tables) {
        if (table.sheet == sheet && (is_visible && has_several) == offers) choices.add(table.name, sheet, &table);
      }
    }
    if (offers) choices.offered = choices.names.size();
  }
  return choices;
}

/// A few lines of text in one column, as on a cover or a "Read me".
bool holds_only_remarks(Workbook& book, std::size_t sheet, const InputFile& file, const Progress& progress) {
  constexpr std::size_t most_remarks = 30;
  CellGrid grid(file.path.string(), most_remarks);
  book.read(sheet, grid, progress);
  const auto is_value = [](const std::string& text) { return read_number(text) || read_time(text); };
  return !grid.is_full() && std::ranges::adjacent_find(grid.cells, {}, &GridCell::row) == grid.cells.end() &&
         std::ranges::none_of(grid.texts.take_levels(), is_value);
}

/// The sheet to read where none was asked for, if only one holds more than remarks. Notes those that are passed over.
std::string only_sheet_of_data(Workbook& book, const WorkbookChoices& choices, const InputFile& file, Names& notes,
                               const Progress& progress) {
  Names with_data;
  for (std::size_t i = 0; i < choices.offered && with_data.size() < 2; ++i) {
    if (choices.offered == 1 || !holds_only_remarks(book, choices.sheets[i], file, progress))
      with_data.push_back(choices.names[i]);
  }
  if (with_data.size() != 1) return {};
  Names others;
  for (const Worksheet& sheet : book.sheets) {
    if (sheet.name != with_data.front()) others.push_back(sheet.name);
  }
  if (!others.empty()) {
    notes.push_back(fmt::format("The sheet {} is read, and not {}: hidden sheets and remarks are passed over.",
                                in_quotes(with_data.front()), quoted_list(others)));
  }
  return with_data.front();
}

/// A sheet with one named table is read as that table, unless most of its cells lie outside.
void narrow_to_table(const Workbook& book, std::size_t place, const NamedTable* table, GridSheet& sheet,
                     ImportOptions& options, Names& notes) {
  const bool is_asked_for = table != nullptr;
  if (!is_asked_for) {
    if (std::ranges::count(book.tables, place, &NamedTable::sheet) != 1) return;
    table = &item_with(book.tables, place, &NamedTable::sheet);
  }
  CellRange range = is_asked_for ? table->range : sheet.with_neighbours(table->range);
  const bool is_elsewhere = options.given_header_line() > 0 && options.given_header_line() != range.top + 1;
  if (!is_asked_for && (is_elsewhere || options.one_table || !options.table.empty() || !sheet.lies_mostly_in(range)))
    return;
  if (table->total_rows > 0 && !options.keep_total) {
    range.bottom = table->range.bottom - std::min(table->total_rows, table->range.bottom);
    notes.push_back(fmt::format("The row of totals on line {} is left out.", range.bottom + 2));
  }
  if (sheet.keep_only(range) > 0 && !is_asked_for) {
    notes.push_back(fmt::format("The sheet's table {} is read, on lines {} to {}, and not the cells round it.",
                                in_quotes(table->name), range.top + 1, range.bottom + 1));
  }
  if (!options.header_line) options.header_line = table->has_header ? static_cast<int>(range.top + 1) : 0;
  options.one_table = true;
}

/// Gives fractions their usual spelling back, and marks them as numbers that need no parsing.
void restore_fractions(RawColumn& column, const RawTable& raw) {
  if (const std::optional<double> number = stored_fraction(column.name)) column.name = fmt::format("{}", *number);
  Texts& texts = *column.texts;
  for (std::size_t level = 0; level < texts.levels.size(); ++level) {
    if (texts.levels[level] == uncalculated) {
      const auto row = std::ranges::find(texts.codes, static_cast<Code>(level)) - texts.codes.begin();
      refuse(
          "{}, {}: the formula in {} was never calculated. Open the workbook in your spreadsheet program, and save it.",
          raw.origin.file, raw.origin.place(static_cast<std::size_t>(row)), in_quotes(column.name));
    }
    const std::optional<double> number = stored_fraction(texts.levels[level]);
    if (!number) continue;
    texts.stored.resize(texts.levels.size(), blank);
    texts.stored[level] = *number;
    texts.levels[level] = fmt::format("{}", *number);
  }
  column.parsed.reset();
}

}  // namespace

RawTable read_workbook(const InputFile& file, const ReadRequest& request, const Progress& progress) {
  constexpr std::size_t cells_in_preview = 200'000;
  const std::unique_ptr<Workbook> book = open_workbook(file, progress.part(0, 0.1));
  const WorkbookChoices choices = choices_in(*book, file);
  Names notes;
  std::string wanted = request.options.table;
  if (wanted.empty()) wanted = only_sheet_of_data(*book, choices, file, notes, progress.silent());
  const NamedPart part = choose_part(choices.names, choices.offered, wanted, file.path.string(), "sheet");
  const std::size_t place = choices.sheets[part.index];
  CellGrid grid(file.path.string(), request.extent == Extent::Start ? cells_in_preview : std::string::npos);
  book->read(place, grid, progress.part(0.1, 0.85));
  GridSheet sheet(std::move(grid),
                  fmt::format("{}, sheet {}", file.path.string(), in_quotes(book->sheets[place].name)));

  return read_part(part, request, [&](ReadRequest within) {
    narrow_to_table(*book, place, choices.tables[part.index], sheet, within.options, notes);
    within.keeps_text = true;
    within.take_batch = nullptr;  // the sheet is in memory already
    RawTable raw = read_sheet(sheet, within, progress.part(0.85, 1));
    for (RawColumn& column : raw.columns) restore_fractions(column, raw);
    raw.origin.file = file.path.string();
    append(raw.notes, notes);
    return raw;
  });
}

Reader workbook_reader() {
  const auto tables = [](const std::filesystem::path& path) {
    const std::unique_ptr<Workbook> book = open_workbook({path}, {});
    const WorkbookChoices choices = choices_in(*book, {path});
    std::vector<TableEntry> entries;
    for (const std::string& name : std::span(choices.names).first(choices.offered)) entries.push_back({name});
    return entries;
  };
  return {.recognises = [](const std::filesystem::path& path) { return is_workbook({path}); },
          .tables = tables,
          .read = [](const ReadRequest& request,
                     const Progress& progress) { return read_workbook({request.locator}, request, progress); },
          .reads_sheets = true};
}

}  // namespace assay::reading
