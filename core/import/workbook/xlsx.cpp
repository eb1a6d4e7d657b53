#include <algorithm>
#include <charconv>
#include <map>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/import/workbook/cell_text.h"
#include "core/import/workbook/formats.h"
#include "core/import/workbook/xml.h"

namespace assay::reading {
namespace {

struct Relationship {
  std::string type;  ///< the last word of it
  std::string target;
};

using Relationships = std::map<std::string, Relationship, std::less<>>;

Relationships relationships_of(const Archive& zip, const std::filesystem::path& part) {
  const std::string member = part.parent_path() / "_rels" / (part.filename().string() + ".rels");
  Relationships found;
  if (!contains(zip.names(), member)) return found;
  const auto open = [&](const XmlElement& element) {
    if (element.name() != "Relationship") return;
    const std::string target = (part.parent_path() / element["Target"]).lexically_normal().relative_path();
    const auto named = std::ranges::find(zip.names(), ascii_lower(target), ascii_lower);
    found[std::string(element["Id"])] = {std::string(element["Type"].substr(element["Type"].rfind('/') + 1)),
                                         named == zip.names().end() ? target : *named};
  };
  parse_xml(zip, member, {.open = open});
  return found;
}

std::string part_of_type(const Relationships& relationships, std::string_view type) {
  for (const auto& [id, relationship] : relationships) {
    if (relationship.type == type) return relationship.target;
  }
  return {};
}

/// Excel writes a control character as _x000D_, and the underscore of such a text as _x005F_.
std::string without_escapes(std::string text) {
  constexpr std::size_t length = 7;
  for (std::size_t at = text.find("_x00"); at != std::string::npos && at + length <= text.size();
       at = text.find("_x00", at + 1)) {
    unsigned code = 0;
    const char* const last = text.data() + at + length - 1;
    if (std::from_chars(last - 2, last, code, 16).ptr == last && *last == '_' && code < 0x80)
      text.replace(at, length, 1, static_cast<char>(code));
  }
  return text;
}

/// Gathers the text of a value or a string, from all its runs but those that only show how to pronounce it.
class RunText {
 public:
  void open(std::string_view name) {
    is_phonetic_ |= name == "rPh";
    is_inside_ = (name == "t" && !is_phonetic_) || name == "v";
  }

  void close(std::string_view name) {
    is_phonetic_ &= name != "rPh";
    is_inside_ = false;
  }

  void add(std::string_view piece) {
    if (is_inside_) text_ += piece;
  }

  std::string take() { return std::exchange(text_, {}); }

 private:
  std::string text_;
  bool is_inside_ = false;
  bool is_phonetic_ = false;
};

struct WrittenCell {
  std::uint32_t row = 0;
  std::uint32_t column = 0;
  std::uint32_t style = 0;
  bool is_formula = false;
  std::string type;
  std::string value;
};

/// Gathers the cells as they are written. Of the grid it touches only the merged ranges and the hidden rows.
struct SheetParser {
  CellGrid& grid;
  RunText text;
  std::uint32_t next_row = 0;
  std::uint32_t next_column = 0;
  WrittenCell cell;
  std::vector<WrittenCell> cells;

  void open(const XmlElement& element) {
    text.open(element.name());
    if (element.name() == "c") {
      const std::optional<CellRange> place = parse_range(element["r"]);
      next_column = (place ? place->left : next_column) + 1;
      next_row = place ? place->top + 1 : std::max(next_row, 1U);
      cell.row = next_row - 1;
      cell.column = next_column - 1;
      cell.style = element.number("s");
      cell.is_formula = false;
      cell.type = element["t"];
    } else if (element.name() == "f") {
      cell.is_formula = true;
    } else if (element.name() == "row") {
      next_row = element.number("r", next_row + 1);
      next_column = 0;
      grid.hidden_rows += element.is_true("hidden") ? 1 : 0;
    } else if (element.name() == "mergeCell") {
      if (const std::optional<CellRange> range = parse_range(element["ref"])) grid.merged.push_back(*range);
    }
  }

  void close(std::string_view name) {
    text.close(name);
    if (name == "c") cells.emplace_back(cell).value = text.take();
  }
};

class XlsxWorkbook final : public Workbook {
 public:
  XlsxWorkbook(Archive zip, const Progress& progress) : zip_(std::move(zip)) {
    const std::string main = part_of_type(relationships_of(zip_, ""), "officeDocument");
    const std::string file = zip_.file().path.string();
    if (main.ends_with(".bin")) refuse("{} is a binary workbook. Save it as .xlsx.", file);
    relationships_ = relationships_of(zip_, main);
    if (part_of_type(relationships_, "worksheet").empty()) refuse("{} is an Office document with no worksheet.", file);
    const auto open = [&](const XmlElement& element) {
      if (element.name() == "sheet") add_sheet(element, progress.silent());
      if (element.name() == "workbookPr" && element.is_true("date1904")) dates_ = DateSystem::From1904;
      if (element.name() == "calcPr") awaits_calculation_ = element.is_true("fullCalcOnLoad");
    };
    parse_xml(zip_, main, {.open = open});
  }

  void read(std::size_t sheet, CellGrid& grid, const Progress& progress) override {
    read_formats();
    read_strings(progress.part(0, 0.2));
    SheetParser parser{grid};
    CellAdder adder{*this, grid};
    std::vector<WrittenCell> handed;
    bool is_full = false;
    const auto hand_over = [&] {
      is_full = grid.is_full();
      std::swap(handed, parser.cells);
      parser.cells.clear();
      return [&] { adder.add(handed); };
    };
    parse_xml(zip_, parts_[sheet],
              {.open = std::bind_front(&SheetParser::open, &parser),
               .close = std::bind_front(&SheetParser::close, &parser),
               .text = std::bind_front(&RunText::add, &parser.text),
               .has_enough = [&] { return is_full; },
               .hand_over = hand_over},
              progress.part(0.2, 1));
    adder.add(parser.cells);
    // A program that cannot calculate writes 0 for every formula, and asks the spreadsheet to work them out.
    if (!awaits_calculation_ || adder.has_result) return;
    for (const std::size_t cell : adder.zero_results) grid.cells[cell].text = grid.texts.code_of(uncalculated);
  }

 private:
  struct CellAdder {
    const XlsxWorkbook& book;
    CellGrid& grid;
    bool has_result = false;
    std::vector<std::size_t> zero_results;

    void add(std::span<WrittenCell> cells) {
      for (WrittenCell& cell : cells) {
        if (grid.is_full()) return;
        const std::string value = without_escapes(std::move(cell.value));
        if (cell.is_formula && value == "0" && !has_result) zero_results.push_back(grid.cells.size());
        has_result |= cell.is_formula && !value.empty() && value != "0";
        const bool lacks_result = cell.is_formula && value.empty() && cell.type != "str";
        grid.add(cell.row, cell.column,
                 lacks_result ? std::string(uncalculated) : book.text_of(value, cell.type, cell.style));
      }
    }
  };

  std::string text_of(const std::string& value, const std::string& type, std::size_t style) const {
    if (value.empty() || !is_one_of(type, {"", "n", "s", "b"})) return value;
    if (type == "b") return value == "0" || value == "false" ? "FALSE" : "TRUE";
    const std::optional<double> number = written_number(value);
    if (type != "s")
      return number ? cell_text(*number, style < formats_.size() ? formats_[style] : NumberFormat(), dates_) : value;
    if (!number || *number < 0 || *number >= static_cast<double>(strings_.size())) refuse_damaged_workbook(zip_.file());
    return strings_[static_cast<std::size_t>(*number)];
  }

  void add_sheet(const XmlElement& element, const Progress& progress) {
    const auto found = relationships_.find(element["id"]);
    if (found == relationships_.end() || found->second.type != "worksheet") return;
    const std::string& part = found->second.target;
    bool has_cell = false;
    parse_xml(zip_, part,
              {.open = [&](const XmlElement& inner) { has_cell |= is_one_of(inner.name(), {"v", "is"}); },
               .has_enough = [&] { return has_cell; }},
              progress);
    if (!has_cell) return;
    const auto add_table = [&](const XmlElement& table) {
      const std::optional<CellRange> range = parse_range(table["ref"]);
      if (table.name() != "table" || !range) return;
      tables.push_back({std::string(table["displayName"]), sheets.size(), *range, table.number("headerRowCount", 1) > 0,
                        table.number("totalsRowCount")});
    };
    for (const auto& [id, relationship] : relationships_of(zip_, part)) {
      if (relationship.type == "table") parse_xml(zip_, relationship.target, {.open = add_table});
    }
    sheets.push_back({std::string(element["name"]), is_one_of(element["state"], {"hidden", "veryHidden"})});
    parts_.push_back(part);
  }

  void read_formats() {
    const std::string part = part_of_type(relationships_, "styles");
    if (part.empty() || !formats_.empty()) return;
    std::map<std::uint32_t, NumberFormat> custom;
    bool is_for_cells = false;
    const auto open = [&](const XmlElement& element) {
      const std::uint32_t id = element.number("numFmtId");
      is_for_cells |= element.name() == "cellXfs";
      if (element.name() == "numFmt") custom[id] = format_of_code(element["formatCode"]);
      if (element.name() == "xf" && is_for_cells)
        formats_.push_back(custom.contains(id) ? custom[id] : built_in_format(id));
    };
    parse_xml(zip_, part, {.open = open, .close = [&](std::string_view name) { is_for_cells &= name != "cellXfs"; }});
  }

  void read_strings(const Progress& progress) {
    const std::string part = part_of_type(relationships_, "sharedStrings");
    if (!contains(zip_.names(), part) || !strings_.empty()) return;
    RunText text;
    const auto close = [&](std::string_view name) {
      text.close(name);
      if (name == "si") strings_.push_back(without_escapes(text.take()));
    };
    parse_xml(zip_, part,
              {.open = [&](const XmlElement& element) { text.open(element.name()); },
               .close = close,
               .text = std::bind_front(&RunText::add, &text)},
              progress);
  }

  Archive zip_;
  Relationships relationships_;
  Names parts_;  ///< by sheet
  Names strings_;
  std::vector<NumberFormat> formats_;  ///< by style
  DateSystem dates_ = DateSystem::From1900;
  bool awaits_calculation_ = false;
};

}  // namespace

std::unique_ptr<Workbook> open_xlsx(Archive zip, const Progress& progress) {
  return std::make_unique<XlsxWorkbook>(std::move(zip), progress);
}

}  // namespace assay::reading
