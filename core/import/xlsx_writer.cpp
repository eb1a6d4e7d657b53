#include "core/import/xlsx_writer.h"

#include <xlsxwriter.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "core/base/output_file.h"
#include "core/base/refusal.h"
#include "core/base/text.h"
#include "core/import/csv_writer.h"

namespace assay {
namespace {

constexpr std::size_t most_sheet_rows = 1'048'576;
constexpr std::size_t most_sheet_columns = 16'384;
constexpr std::size_t longest_sheet_name = 31;
constexpr std::size_t longest_sheet_cell = 32'767;
constexpr double seconds_in_a_sheet_day = 86'400;

std::string start_of_text(std::string_view text, std::size_t bytes) {
  text = text.substr(0, bytes);
  return std::string(text.substr(0, valid_utf8_length(text)));
}

bool are_multiples_of(const Column& column, double unit) {
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (!column.is_blank_at(row) && std::fmod(column.local_time(row), unit) != 0) return false;
  }
  return true;
}

/// Enough decimals for three digits of the largest number.
std::string decimal_format(const Column& column, double scale, int fewest) {
  double largest = 0;
  for (const double number : column.numbers()) largest = std::fmax(largest, std::abs(number) * scale);
  const int needed =
      largest == 0 || are_multiples_of(column, 1) ? 0 : 2 - static_cast<int>(std::floor(std::log10(largest)));
  const int decimals = std::clamp(needed, fewest, 9);
  return decimals == 0 ? "#,##0" : "#,##0." + std::string(static_cast<std::size_t>(decimals), '0');
}

std::string number_format(const Column& column, const NumberStyle* style) {
  const auto with_sign = [](const std::string& format) { return fmt::format("+{0};-{0};{0}", format); };
  if (column.type() == ColumnType::DateTime) {
    return are_multiples_of(column, seconds_in_a_sheet_day) ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss";
  }
  if (!style || column.is_category()) return "General";
  switch (*style) {
    case NumberStyle::Percent:
      return decimal_format(column, 100, 1) + "%";
    case NumberStyle::Points:
      return with_sign(decimal_format(column, 100, 1) + "%");
    case NumberStyle::Signed:
      return with_sign(decimal_format(column, 1, 0));
    case NumberStyle::Money:
      return decimal_format(column, 1, 2);
    case NumberStyle::Count:
      return decimal_format(column, 1, 0);
    default:
      return decimal_format(column, 1, are_multiples_of(column, 1) ? 0 : 2);
  }
}

/// In characters.
double sheet_column_width(const Column& column) {
  std::size_t longest = column.type() == ColumnType::DateTime ? 18 : 12;
  for (const std::string& level : column.levels()) longest = std::max(longest, level.size());
  longest = std::max(longest, std::min<std::size_t>(column.name().size(), 22));
  return 1.15 * static_cast<double>(std::min<std::size_t>(longest, 80)) + 3;
}

/// In points. Not every program fits a row to its wrapped text.
double wrapped_height(std::size_t characters, double column_width) {
  constexpr double line_height = 15;
  constexpr double tallest_row = 400;
  return std::clamp(std::ceil(static_cast<double>(characters) / (0.85 * column_width)) * line_height, line_height,
                    tallest_row);
}

class WorkbookWriter {
 public:
  WorkbookWriter(const std::filesystem::path& sibling, std::string name) : name_(std::move(name)) {
    lxw_workbook_options options{.constant_memory = LXW_TRUE};
    workbook_.reset(workbook_new_opt(sibling.c_str(), &options));
    if (!workbook_) throw std::bad_alloc();
    title_ = workbook_add_format(workbook_.get());
    format_set_bold(title_);
    format_set_font_size(title_, 13);
    wrapped_ = workbook_add_format(workbook_.get());
    format_set_text_wrap(wrapped_);
    format_set_align(wrapped_, LXW_ALIGN_VERTICAL_TOP);
    format_set_indent(wrapped_, 1);
    text_heading_ = heading_format(LXW_ALIGN_LEFT);
    format_set_indent(text_heading_, 1);
    number_heading_ = heading_format(LXW_ALIGN_RIGHT);
  }

  void add(const Worksheet& sheet, const std::string& name, const Progress& progress) {
    const std::vector<Column>& columns = sheet.table.columns();
    const auto top = static_cast<lxw_row_t>(sheet.title.empty() ? 0 : sheet.notes.size() + 2);
    if (top + sheet.table.rows() >= most_sheet_rows || columns.size() > most_sheet_columns) {
      refuse("Cannot write {}: a sheet of Excel holds {} and {}, and this table has {} and {}. Export it as CSV.",
             name_, counted(most_sheet_rows - 1, "row"), counted(most_sheet_columns, "column"),
             counted(sheet.table.rows(), "row"), counted(columns.size(), "column"));
    }
    sheet_ = workbook_add_worksheet(workbook_.get(), name.c_str());
    if (!sheet_) refuse("Cannot write {}: there is no room for temporary files.", name_);
    worksheet_set_landscape(sheet_);
    worksheet_fit_to_pages(sheet_, 1, 0);
    if (top > 0) write_text(0, 0, sheet.title, title_);
    for (lxw_row_t row = 1; row + 1 < top; ++row) write_text(row, 0, sheet.notes[row - 1], nullptr);

    std::vector<lxw_format*> formats;
    std::vector<double> widths;
    for (const Column& column : columns) widths.push_back(sheet_column_width(column));
    fit_row(top, widths, [&](std::size_t index) { return columns[index].name().size(); });
    for (lxw_col_t index = 0; const Column& column : columns) {
      formats.push_back(format_for(column, sheet.styles.empty() ? nullptr : &sheet.styles[index]));
      check(worksheet_set_column(sheet_, index, index, widths[index], nullptr));
      write_text(top, index++, column.name(), column.is_category() ? text_heading_ : number_heading_);
    }
    worksheet_freeze_panes(sheet_, top + 1, 0);
    worksheet_repeat_rows(sheet_, top, top);
    for (std::size_t row = 0; row < sheet.table.rows(); ++row) {
      if (row % 1'024 == 0) progress.report(static_cast<double>(row) / static_cast<double>(sheet.table.rows()));
      if (!sheet.styles.empty()) {
        fit_row(top + 1 + static_cast<lxw_row_t>(row), widths,
                [&](std::size_t index) { return columns[index].is_category() ? columns[index].text(row).size() : 0; });
      }
      for (lxw_col_t index = 0; const Column& column : columns) {
        if (!column.is_blank_at(row))
          write_cell(top + 1 + static_cast<lxw_row_t>(row), index, column, row, formats[index]);
        ++index;
      }
    }
  }

  void close() { check(workbook_close(workbook_.release())); }

 private:
  void check(lxw_error error) const {
    if (error != LXW_NO_ERROR) refuse("Cannot write {}: {}", name_, lxw_strerror(error));
  }

  void fit_row(lxw_row_t row, const std::vector<double>& widths,
               const std::function<std::size_t(std::size_t)>& length_in) {
    double height = 0;
    for (std::size_t index = 0; index < widths.size(); ++index)
      height = std::max(height, wrapped_height(length_in(index), widths[index]));
    check(worksheet_set_row(sheet_, row, height + 2, nullptr));
  }

  lxw_format* heading_format(std::uint8_t alignment) {
    lxw_format* format = workbook_add_format(workbook_.get());
    format_set_bold(format);
    format_set_text_wrap(format);
    format_set_bottom(format, LXW_BORDER_THIN);
    format_set_align(format, alignment);
    return format;
  }

  lxw_format* format_for(const Column& column, const NumberStyle* style) {
    if (column.is_category()) return style ? wrapped_ : nullptr;
    const std::string code = number_format(column, style);
    lxw_format*& format = number_formats_[code];
    if (!format) {
      format = workbook_add_format(workbook_.get());
      format_set_num_format(format, code.c_str());
      format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    }
    return format;
  }

  void write_text(lxw_row_t row, lxw_col_t column, const std::string& text, lxw_format* format) {
    check(worksheet_write_string(sheet_, row, column, start_of_text(repaired_utf8(text), longest_sheet_cell).c_str(),
                                 format));
  }

  void write_cell(lxw_row_t sheet_row, lxw_col_t index, const Column& column, std::size_t row, lxw_format* format) {
    constexpr double serial_of_1970 = 25'569;
    constexpr double first_sound_serial = 61;  // Excel takes 1900 for a leap year, and has no date before it
    const bool is_time = column.type() == ColumnType::DateTime;
    if (column.is_category()) return write_text(sheet_row, index, column.text(row), format);
    const double number =
        is_time ? column.local_time(row) / seconds_in_a_sheet_day + serial_of_1970 : column.numbers()[row];
    if (is_time && number < first_sound_serial) return write_text(sheet_row, index, column.text(row), nullptr);
    check(worksheet_write_number(sheet_, sheet_row, index, number, format));
  }

  std::string name_;
  /// Closing is the only way to release its temporary files.
  std::unique_ptr<lxw_workbook, decltype(&workbook_close)> workbook_{nullptr, workbook_close};
  lxw_worksheet* sheet_ = nullptr;
  lxw_format* title_ = nullptr;
  lxw_format* wrapped_ = nullptr;
  lxw_format* text_heading_ = nullptr;
  lxw_format* number_heading_ = nullptr;
  std::map<std::string, lxw_format*> number_formats_;
};

}  // namespace

Names sheet_names(std::span<const Worksheet> sheets) {
  std::set<std::string> taken = {"history"};  // Excel keeps that name for itself
  Names names;
  for (const Worksheet& sheet : sheets) {
    std::string stem = repaired_utf8(sheet.name);
    const auto is_barred = [](char c) { return (c >= '\0' && c < ' ') || contains(std::string_view("[]:*?/\\'"), c); };
    std::ranges::replace_if(stem, is_barred, ' ');
    stem = trimmed(stem).empty() ? "Sheet" : std::string(trimmed(stem));
    std::string name = start_of_text(stem, longest_sheet_name);
    for (int number = 2; !taken.insert(case_folded(name)).second; ++number) {
      const std::string suffix = fmt::format(" {}", number);
      name = start_of_text(stem, longest_sheet_name - suffix.size()) + suffix;
    }
    names.push_back(std::move(name));
  }
  return names;
}

void write_xlsx(std::span<const Worksheet> sheets, const std::filesystem::path& path, const Progress& progress) {
  replace_file(path, [&](const std::filesystem::path& sibling) {
    WorkbookWriter writer(sibling, path.string());
    const Names names = sheet_names(sheets);
    const auto share = [&](std::size_t done) { return static_cast<double>(done) / static_cast<double>(sheets.size()); };
    for (std::size_t i = 0; i < sheets.size(); ++i)
      writer.add(sheets[i], names[i], progress.part(share(i), share(i + 1)));
    writer.close();
  });
}

void write_table(const Table& table, const std::filesystem::path& path, const Progress& progress) {
  if (ascii_lower(path.extension().string()) != ".xlsx") return write_csv(table, path, progress);
  const Worksheet sheet{.name = path.stem().string(), .table = table};
  write_xlsx({&sheet, 1}, path, progress);
}

}  // namespace assay
