#include <algorithm>
#include <map>

#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/import/cells/calendar.h"
#include "core/import/limits.h"
#include "core/import/workbook/cell_text.h"
#include "core/import/workbook/formats.h"
#include "core/import/workbook/xml.h"

namespace assay::reading {
namespace {

/// From a duration such as PT36H30M00S, in days.
std::optional<double> days_of_duration(std::string_view text) {
  const bool is_negative = take_prefix(text, "-");
  if (!take_prefix(text, "P")) return std::nullopt;
  double seconds = 0;
  for (const auto& [letter, unit] : {std::pair('D', seconds_in_day), {'H', 3600}, {'M', 60}, {'S', 1}}) {
    take_prefix(text, "T");
    const std::size_t end = text.find(letter);
    if (end == std::string_view::npos) continue;
    seconds += unit * written_number(text.substr(0, end)).value_or(blank);
    text.remove_prefix(end + 1);
  }
  return is_blank(seconds) ? std::nullopt : std::optional((is_negative ? -seconds : seconds) / seconds_in_day);
}

/// Reads the cells of one table of content.xml, in which equal rows and cells are written once with a count.
class OdsSheetParser {
 public:
  OdsSheetParser(std::size_t table, CellGrid& grid) : wanted_(table + 1), grid_(grid) {}

  bool has_enough() const { return has_ended_ || grid_.is_full(); }

  void open(const XmlElement& element) {
    const std::string_view name = element.name();
    if (name == "table" && depth_ == 0) ++tables_;
    if (tables_ != wanted_) return;
    if (depth_ > 0) return open_within_cell(element);
    if (name == "table-row") {
      row_repeats_ = std::min<std::uint32_t>(element.number("number-rows-repeated", 1), most_rows);
      is_hidden_ = is_one_of(element["visibility"], {"collapse", "filter"});
      column_ = 0;
    } else if (name == "table-cell" || name == "covered-table-cell") {
      open_cell(element);
    }
  }

  void close(std::string_view name) {
    if (tables_ != wanted_) return;
    if (depth_ > 0) {
      if (--depth_ == 0) close_cell();
      if (depth_ == 1) is_in_paragraph_ = false;
    } else if (name == "table-row") {
      close_row();
    } else if (name == "table") {
      has_ended_ = true;
    }
  }

  void add_text(std::string_view piece) {
    if (is_in_paragraph_) shown_ += piece;
  }

 private:
  void open_cell(const XmlElement& cell) {
    depth_ = 1;
    paragraphs_ = 0;
    shown_.clear();
    is_covered_ = cell.name() != "table-cell";
    column_repeats_ = std::min<std::uint32_t>(cell.number("number-columns-repeated", 1), most_columns);
    const std::string_view type = cell["value-type"];
    value_.clear();
    number_ = is_one_of(type, {"float", "percentage", "currency"}) ? written_number(cell["value"]) : std::nullopt;
    if (type == "date") value_ = cell["date-value"];
    if (type == "boolean") value_ = cell.is_true("boolean-value") ? "TRUE" : "FALSE";
    if (type == "string") value_ = cell["string-value"];
    if (const std::optional<double> days = days_of_duration(cell["time-value"]))
      value_ = cell_text(*days, {NumberFormat::Shows::Duration});
    lacks_result_ = type.empty() && !cell["formula"].empty();
    const std::uint32_t height = cell.number("number-rows-spanned", 1);
    const std::uint32_t width = cell.number("number-columns-spanned", 1);
    if (height > 1 && height < most_rows && width > 0)
      grid_.merged.push_back({row_, column_, row_ + height - 1, column_ + width - 1});
  }

  /// Only the cell's own paragraphs count, and not those of a comment or a drawing.
  void open_within_cell(const XmlElement& element) {
    constexpr std::uint32_t most_spaces = 1000;
    const std::string_view name = element.name();
    if (++depth_ == 2 && name == "p") {
      is_in_paragraph_ = true;
      if (paragraphs_++ > 0) shown_ += '\n';
    }
    if (name == "s") add_text(std::string(std::min(element.number("c", 1), most_spaces), ' '));
    if (name == "tab") add_text("\t");
    if (name == "line-break") add_text("\n");
  }

  std::string text_of_cell() const {
    if (lacks_result_ && paragraphs_ == 0) return std::string(uncalculated);
    if (!number_) return value_.empty() ? shown_ : value_;
    if (shown_.starts_with('#') && shown_.find_first_not_of('#') != std::string::npos && !is_digit(shown_.back()))
      return shown_;
    const bool is_padded = shown_.starts_with('0') && std::ranges::all_of(shown_, is_digit);
    return cell_text(*number_, {.digits = is_padded ? shown_.size() : 0});
  }

  void close_cell() {
    if (std::string text = is_covered_ ? std::string() : text_of_cell(); !text.empty()) {
      runs_.push_back({column_, column_repeats_, std::move(text)});
    }
    column_ += column_repeats_;
  }

  void close_row() {
    std::size_t filled = 0;
    for (const Run& run : runs_) filled += run.repeats;
    if (filled > 0 && row_repeats_ > 1) grid_.expect(filled * row_repeats_);
    for (std::uint32_t copy = 0; filled > 0 && copy < row_repeats_ && !grid_.is_full(); ++copy) {
      for (const Run& run : runs_) {
        for (std::uint32_t i = 0; i < run.repeats; ++i) grid_.add(row_ + copy, run.column + i, run.text);
      }
      grid_.hidden_rows += is_hidden_ ? 1 : 0;
    }
    row_ = std::min<std::uint32_t>(row_ + row_repeats_, most_rows);
    runs_.clear();
  }

  struct Run {
    std::uint32_t column;
    std::uint32_t repeats;
    std::string text;
  };

  std::size_t wanted_;
  CellGrid& grid_;
  std::size_t tables_ = 0;
  bool has_ended_ = false;

  std::uint32_t row_ = 0;
  std::uint32_t row_repeats_ = 1;
  bool is_hidden_ = false;
  std::vector<Run> runs_;

  std::uint32_t column_ = 0;
  std::uint32_t column_repeats_ = 1;
  std::size_t depth_ = 0;  ///< 1 in a cell, and more in what it holds
  std::size_t paragraphs_ = 0;
  bool is_in_paragraph_ = false;
  bool is_covered_ = false;
  bool lacks_result_ = false;
  std::optional<double> number_;
  std::string value_;
  std::string shown_;
};

class OdsWorkbook final : public Workbook {
 public:
  OdsWorkbook(Archive zip, const Progress& progress) : zip_(std::move(zip)) {
    constexpr auto manifest = "META-INF/manifest.xml";
    if (zip_.unpack("mimetype", {}, 100).find("spreadsheet") == std::string::npos) {
      refuse("{} is an OpenDocument file, but no spreadsheet.", zip_.file().path.string());
    }
    const auto find_encryption = [&](const XmlElement& element) {
      if (element.name() == "encryption-data") refuse_encrypted_workbook(zip_.file());
    };
    if (contains(zip_.names(), manifest)) parse_xml(zip_, manifest, {.open = find_encryption});
    list_sheets(progress);
  }

  void read(std::size_t sheet, CellGrid& grid, const Progress& progress) override {
    OdsSheetParser parser(places_[sheet], grid);
    parse_xml(zip_, "content.xml",
              {.open = std::bind_front(&OdsSheetParser::open, &parser),
               .close = std::bind_front(&OdsSheetParser::close, &parser),
               .text = std::bind_front(&OdsSheetParser::add_text, &parser),
               .has_enough = std::bind_front(&OdsSheetParser::has_enough, &parser)},
              progress);
  }

 private:
  void list_sheets(const Progress& progress) {
    Names hidden_styles;
    std::string style;
    std::size_t count = 0;
    std::optional<Worksheet> still_empty;
    const auto open = [&](const XmlElement& element) {
      const std::string_view name = element.name();
      if (name == "table-cell") {
        if (!still_empty || element["value-type"].empty()) return;
        sheets.push_back(*std::exchange(still_empty, std::nullopt));
        places_.push_back(count - 1);
      } else if (name == "table") {
        ++count;
        still_empty = Worksheet{std::string(element["name"]), contains(hidden_styles, element["style-name"])};
      } else if (name == "style") {
        style = element["name"];
      } else if (name == "table-properties" && element["display"] == "false") {
        hidden_styles.push_back(style);
      } else if (name == "database-range" && !element["name"].starts_with("__Anonymous")) {
        add_table(element);
      }
    };
    parse_xml(zip_, "content.xml", {.open = open}, progress);
  }

  void add_table(const XmlElement& element) {
    const std::string_view address = element["target-range-address"];
    std::string_view sheet_name = address.substr(0, address.rfind('.', address.find(':')));
    take_prefix(sheet_name, "$");
    if (take_prefix(sheet_name, "'")) take_suffix(sheet_name, "'");
    const auto sheet = std::ranges::find(sheets, sheet_name, &Worksheet::name);
    const std::optional<CellRange> range = parse_range(address);
    if (!range || sheet == sheets.end() || element["name"].empty()) return;
    tables.push_back({std::string(element["name"]), static_cast<std::size_t>(sheet - sheets.begin()), *range,
                      element["contains-header"] != "false"});
  }

  Archive zip_;
  std::vector<std::size_t> places_;  ///< by sheet: among all the tables of the file
};

}  // namespace

std::unique_ptr<Workbook> open_ods(Archive zip, const Progress& progress) {
  return std::make_unique<OdsWorkbook>(std::move(zip), progress);
}

}  // namespace assay::reading
