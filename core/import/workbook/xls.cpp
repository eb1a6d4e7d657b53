#include <utf8proc.h>
#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "core/base/refusal.h"
#include "core/import/workbook/cell_text.h"
#include "core/import/workbook/compound_file.h"
#include "core/import/workbook/formats.h"

namespace assay::reading {
namespace {

enum class BiffType : std::uint16_t {
  Formula = 0x06,
  End = 0x0A,
  Date1904 = 0x22,
  FilePass = 0x2F,
  Continue = 0x3C,
  BoundSheet = 0x85,
  MulRk = 0xBD,
  RichLabel = 0xD6,
  Style = 0xE0,
  MergedCells = 0xE5,
  SharedStrings = 0xFC,
  SharedLabel = 0xFD,
  Number = 0x203,
  Label = 0x204,
  BoolOrError = 0x205,
  FormulaString = 0x207,
  RowInfo = 0x208,
  Rk = 0x27E,
  Format = 0x41E,
  Begin = 0x809,
};

using Word = std::uint16_t;

/// The records of a workbook's stream, one after another.
class BiffRecords {
 public:
  BiffRecords(std::string_view stream, std::size_t offset, const InputFile& file)
      : file_(file), rest_(ByteCursor(stream, file).skip(offset)), body_({}, file) {}

  BiffType next() {
    const auto type = rest_.next<BiffType>();
    body_ = {rest_.take(rest_.next<Word>()), file_};
    return type;
  }

  ByteCursor& body() { return body_; }

  /// So many characters, after a byte of flags. A long text goes on in the next record, under flags of its own.
  std::string text(std::size_t length) {
    auto flags = body_.next<std::uint8_t>();
    std::size_t trailing = (flags & 8) != 0 ? 4U * body_.next<Word>() : 0;  // runs of formatting
    if ((flags & 4) != 0) trailing += body_.next<std::uint32_t>();          // pronunciation
    std::u16string units;
    while (units.size() < length) {
      if (go_on()) flags = body_.next<std::uint8_t>();
      units += (flags & 1) != 0 ? body_.next<char16_t>() : char16_t{body_.next<std::uint8_t>()};
    }
    while (trailing > 0) {
      go_on();
      trailing -= body_.take(std::min(trailing, body_.left())).size();
    }
    return as_utf8(units);
  }

  std::string counted_text() { return text(body_.next<Word>()); }

  /// Moves to the record that continues this one, if this one is used up.
  bool go_on() {
    if (body_.left() > 0) return false;
    if (next() != BiffType::Continue) refuse_damaged_workbook(file_);
    return true;
  }

 private:
  static std::string as_utf8(const std::u16string& units) {
    std::string text;
    for (std::size_t i = 0; i < units.size(); ++i) {
      std::int32_t point = units[i];
      const bool is_pair = (point & 0xFC00) == 0xD800 && i + 1 < units.size() && (units[i + 1] & 0xFC00) == 0xDC00;
      if (is_pair) point = 0x10000 + ((point & 0x3FF) << 10) + (units[++i] & 0x3FF);
      std::array<utf8proc_uint8_t, 4> bytes{};
      text.append(bytes.begin(),
                  bytes.begin() + utf8proc_encode_char(utf8proc_codepoint_valid(point) ? point : 0xFFFD, bytes.data()));
    }
    return text;
  }

  const InputFile& file_;
  ByteCursor rest_;
  ByteCursor body_;
};

/// Thirty bits of an integer or of a double, and a flag for hundredths.
double rk_number(std::uint32_t bits) {
  const double number =
      (bits & 2) != 0 ? std::bit_cast<std::int32_t>(bits) >> 2 : std::bit_cast<double>(std::uint64_t{bits & ~3U} << 32);
  return (bits & 1) != 0 ? number / 100 : number;
}

std::string flag_or_error(std::uint8_t code, bool is_error) {
  if (!is_error) return code == 0 ? "FALSE" : "TRUE";
  static const std::map<int, std::string> errors = {{0x00, "#NULL!"}, {0x07, "#DIV/0!"}, {0x0F, "#VALUE!"},
                                                    {0x17, "#REF!"},  {0x1D, "#NAME?"},  {0x24, "#NUM!"}};
  return errors.contains(code) ? errors.at(code) : "#N/A";
}

class XlsWorkbook final : public Workbook {
 public:
  XlsWorkbook(InputFile file, const Progress& progress) : file_(std::move(file)) {
    const CompoundFile container(file_);
    if (container.stream("EncryptionInfo")) refuse_encrypted_workbook(file_);
    stream_ = container.stream("Workbook").value_or("");
    constexpr Word excel_97 = 0x600;
    BiffRecords records(stream_, 0, file_);
    if (stream_.empty() || records.next() != BiffType::Begin || records.body().next<Word>() != excel_97) {
      refuse("{} is no workbook, or one from before Excel 97. Save it as .xlsx.", file_.path.string());
    }
    const std::vector<std::pair<Worksheet, std::size_t>> found = read_globals(records);
    for (const auto& [sheet, offset] : found) {
      CellGrid first(file_.path.string(), 1);
      read_sheet_at(offset, first, progress);
      if (first.cells.empty()) continue;
      sheets.push_back(sheet);
      offsets_.push_back(offset);
    }
  }

  void read(std::size_t sheet, CellGrid& grid, const Progress& progress) override {
    read_sheet_at(offsets_[sheet], grid, progress);
  }

 private:
  /// Returns the worksheets, and where each begins.
  std::vector<std::pair<Worksheet, std::size_t>> read_globals(BiffRecords& records) {
    std::vector<std::pair<Worksheet, std::size_t>> found;
    std::map<Word, NumberFormat> custom;
    ByteCursor& body = records.body();
    for (BiffType type = records.next(); type != BiffType::End; type = records.next()) {
      if (type == BiffType::FilePass) refuse_encrypted_workbook(file_);
      if (type == BiffType::Date1904 && body.next<Word>() == 1) dates_ = DateSystem::From1904;
      if (type == BiffType::Format) {
        const auto id = body.next<Word>();
        custom[id] = format_of_code(records.counted_text());
      } else if (type == BiffType::Style) {
        const auto id = body.skip(2).next<Word>();
        formats_.push_back(custom.contains(id) ? custom[id] : built_in_format(id));
      } else if (type == BiffType::BoundSheet) {
        const auto offset = body.next<std::uint32_t>();
        const bool is_hidden = (body.next<std::uint8_t>() & 3) != 0;
        const bool is_worksheet = body.next<std::uint8_t>() == 0;
        if (is_worksheet) found.emplace_back(Worksheet{records.text(body.next<std::uint8_t>()), is_hidden}, offset);
      } else if (type == BiffType::SharedStrings) {
        for (auto left = body.skip(4).next<std::uint32_t>(); left > 0; --left) {
          records.go_on();
          strings_.push_back(records.counted_text());
        }
      }
    }
    return found;
  }

  void read_sheet_at(std::size_t offset, CellGrid& grid, const Progress& progress) const {
    BiffRecords records(stream_, offset, file_);
    ByteCursor& body = records.body();
    int depth = 0;  // a chart on the sheet has a beginning and an end of its own
    do {
      progress.check();
      const BiffType type = records.next();
      depth += type == BiffType::Begin ? 1 : (type == BiffType::End ? -1 : 0);
      if (depth != 1) continue;
      if (type == BiffType::MergedCells) {
        for (auto left = body.next<Word>(); left > 0; --left) {
          const auto [top, bottom, first, last] = body.next<std::array<Word, 4>>();
          grid.merged.push_back({top, first, bottom, last});
        }
      } else if (type == BiffType::RowInfo) {
        grid.hidden_rows += (body.skip(12).next<Word>() & 0x20) != 0 ? 1 : 0;
      } else {
        read_cells(type, records, grid);
      }
    } while (depth > 0 && !grid.is_full());
  }

  void read_cells(BiffType type, BiffRecords& records, CellGrid& grid) const {
    using enum BiffType;
    if (!contains(std::array{Formula, MulRk, RichLabel, SharedLabel, Number, Label, BoolOrError, Rk}, type)) return;
    ByteCursor& body = records.body();
    const auto row = body.next<Word>();
    std::uint32_t column = body.next<Word>();
    do {
      const auto style = body.next<Word>();
      grid.add(row, column++, value_of_cell(type, style < formats_.size() ? formats_[style] : NumberFormat(), records));
    } while (type == MulRk && body.left() > sizeof(Word));
  }

  std::string value_of_cell(BiffType type, NumberFormat format, BiffRecords& records) const {
    ByteCursor& body = records.body();
    switch (type) {
      case BiffType::Number:
        return cell_text(body.next<double>(), format, dates_);
      case BiffType::Rk:
      case BiffType::MulRk:
        return cell_text(rk_number(body.next<std::uint32_t>()), format, dates_);
      case BiffType::SharedLabel: {
        const auto index = body.next<std::uint32_t>();
        if (index >= strings_.size()) refuse_damaged_workbook(file_);
        return strings_[index];
      }
      case BiffType::BoolOrError: {
        const auto [code, is_error] = body.next<std::array<std::uint8_t, 2>>();
        return flag_or_error(code, is_error != 0);
      }
      case BiffType::Formula:
        return formula_result(format, records);
      default:
        return records.counted_text();
    }
  }

  /// A result that is no number is marked by its last two bytes. A text follows in a record of its own.
  std::string formula_result(NumberFormat format, BiffRecords& records) const {
    enum Kind : std::uint8_t { Text = 0, Flag = 1, Error = 2 };
    const auto bytes = records.body().next<std::array<std::uint8_t, 8>>();
    if (bytes[6] != 0xFF || bytes[7] != 0xFF) return cell_text(std::bit_cast<double>(bytes), format, dates_);
    if (bytes[0] == Flag || bytes[0] == Error) return flag_or_error(bytes[2], bytes[0] == Error);
    if (bytes[0] != Text) return {};
    BiffRecords ahead = records;
    constexpr int most_between = 2;  // the shared or array formula comes first
    for (int count = 0; count < most_between; ++count) {
      const BiffType type = ahead.next();
      if (type == BiffType::FormulaString) return ahead.counted_text();
      if (type == BiffType::Formula || type == BiffType::End) break;
    }
    return {};
  }

  InputFile file_;
  std::string stream_;
  std::vector<std::size_t> offsets_;  ///< by sheet
  Names strings_;
  std::vector<NumberFormat> formats_;  ///< by style
  DateSystem dates_ = DateSystem::From1900;
};

}  // namespace

std::unique_ptr<Workbook> open_xls(const InputFile& file, const Progress& progress) {
  return std::make_unique<XlsWorkbook>(file, progress);
}

}  // namespace assay::reading
