#include "core/import/workbook/workbook.h"

#include <charconv>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/import/limits.h"
#include "core/import/workbook/compound_file.h"
#include "core/import/workbook/formats.h"

namespace assay::reading {
namespace {

std::optional<CellRange> parse_cell(std::string_view cell) {
  constexpr std::size_t most_letters = 4;
  cell.remove_prefix(cell.rfind('.') + 1);
  take_prefix(cell, "$");
  std::uint32_t column = 0;
  for (std::size_t count = 0; count < most_letters && !cell.empty() && is_upper(cell.front()); ++count) {
    column = 26 * column + static_cast<std::uint32_t>(cell.front() - 'A' + 1);
    cell.remove_prefix(1);
  }
  take_prefix(cell, "$");
  std::uint32_t row = 0;
  const auto [end, fault] = std::from_chars(cell.data(), cell.data() + cell.size(), row);
  if (fault != std::errc() || end != cell.data() + cell.size() || row == 0 || column == 0) return std::nullopt;
  return CellRange{row - 1, column - 1, row - 1, column - 1};
}

enum class WorkbookFormat { None, Xlsx, Ods, Xls };

WorkbookFormat workbook_format_of(const InputFile& file) {
  const std::string start = file.start(compound_signature.size());
  if (start == compound_signature) return WorkbookFormat::Xls;
  if (!start.starts_with(zip_signature)) return WorkbookFormat::None;
  const Archive zip(file);
  if (contains(zip.names(), "_rels/.rels")) return WorkbookFormat::Xlsx;
  return contains(zip.names(), "mimetype") && contains(zip.names(), "content.xml") ? WorkbookFormat::Ods
                                                                                   : WorkbookFormat::None;
}

}  // namespace

std::optional<CellRange> parse_range(std::string_view reference) {
  const std::size_t colon = reference.find(':');
  const std::optional<CellRange> first = parse_cell(reference.substr(0, colon));
  if (!first || colon == std::string_view::npos) return first;
  const std::optional<CellRange> second = parse_cell(reference.substr(colon + 1));
  if (!second || second->top < first->top || second->left < first->left) return std::nullopt;
  return CellRange{first->top, first->left, second->top, second->left};
}

void CellGrid::add(std::uint32_t row, std::uint32_t column, std::string_view text) {
  if (text.empty()) return;
  if (cells.size() % 1024 == 0) expect(0);
  if (row >= most_rows) check_limits(file_, {.rows = std::size_t{row} + 1});
  cells.push_back({row, column, texts.code_of(text)});
}

void CellGrid::expect(std::size_t more) const {
  // The vector doubles as it grows, and the table is made beside it.
  check_limits(file_, {.bytes = 2 * (cells.size() + more) * sizeof(GridCell) + texts.bytes()});
}

std::unique_ptr<Workbook> open_workbook(const InputFile& file, const Progress& progress) {
  switch (workbook_format_of(file)) {
    case WorkbookFormat::Xlsx:
      return open_xlsx(Archive(file), progress);
    case WorkbookFormat::Ods:
      return open_ods(Archive(file), progress);
    case WorkbookFormat::Xls:
      return open_xls(file, progress);
    case WorkbookFormat::None:
      break;
  }
  refuse_damaged_workbook(file);
}

bool is_workbook(const InputFile& file) { return workbook_format_of(file) != WorkbookFormat::None; }

void refuse_damaged_workbook(const InputFile& file) {
  refuse("{} is cut off or damaged. If your spreadsheet program can open it, save it again from there.",
         file.path.string());
}

void refuse_encrypted_workbook(const InputFile& file) {
  refuse("{} is encrypted. Open it in your spreadsheet program, and save a copy without a password.",
         file.path.string());
}

}  // namespace assay::reading
