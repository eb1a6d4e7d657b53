#include "core/import/csv_writer.h"

#include <fmt/compile.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/base/output_file.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/import/cells/formula_guard.h"
#include "core/import/cells/reading.h"

namespace assay {
namespace {

constexpr std::size_t cells_in_block = 1 << 16;

/// Without a byte-order mark, Excel reads a file in the computer's own code page. Plain ASCII is the same in all.
bool needs_byte_order_mark(const Table& table) {
  return std::ranges::any_of(table.columns(), [](const Column& column) {
    return !is_ascii(column.name()) || !std::ranges::all_of(column.levels(), is_ascii);
  });
}

/// Spreadsheets split at the separator of their locale, so a comma-separated file guards against the others too.
bool needs_quotes(std::string_view text, char separator) {
  const auto is_special = [&](char c) {
    return c == separator || c == '"' || is_line_end(c) || (separator == ',' && (c == ';' || c == '\t' || c == '|'));
  };
  return std::ranges::any_of(text, is_special);
}

void append_cell(std::string& line, const Column& column, std::size_t row) {
  if (column.is_blank_at(row)) return;
  if (column.type() == ColumnType::Number) {
    char digits[32];
    const double number = column.numbers()[row];
    // Without an exponent, so long a whole number would be read back as an id.
    const bool is_like_id = std::abs(number) >= reading::first_inexact_integer && std::abs(number) < 1e16;
    line.append(digits, is_like_id ? fmt::format_to(digits, "{:.15e}", number)
                                   : fmt::format_to(digits, FMT_COMPILE("{}"), number));
  } else {
    line += column.is_category() ? spreadsheet_cell(column.levels()[static_cast<std::size_t>(column.codes()[row])], ',')
                                 : column.text(row);
  }
}

}  // namespace

std::string rows_as_csv(const Table& table, std::size_t begin, std::size_t end) {
  std::string text;
  for (std::size_t row = begin; row < end; ++row) {
    const std::size_t start = text.size();
    for (const Column& column : table.columns()) {
      append_cell(text, column, row);
      text += ',';
    }
    // Readers pass over a row that holds nothing at all.
    if (text.size() - start == table.columns().size()) text.insert(start, "\"\"");
    text.back() = '\n';
  }
  return text;
}

std::string spreadsheet_cell(std::string_view text, char separator) {
  const std::string_view guard = reading::needs_guard(text) ? "'" : "";
  if (!needs_quotes(text, separator)) return std::string(guard).append(text);
  std::string quoted = std::string("\"").append(guard);
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted += '"';
}

void write_csv(const Table& table, const std::filesystem::path& path, const Progress& progress) {
  replace_file(path, [&](const std::filesystem::path& sibling) {
    std::ofstream file(sibling, std::ios::binary);
    if (needs_byte_order_mark(table)) file << "\uFEFF";
    const Names names = table.names();
    for (std::size_t i = 0; i < names.size(); ++i) {
      file << spreadsheet_cell(names[i], ',') << (i + 1 < names.size() ? ',' : '\n');
    }

    const std::size_t block_rows = 1 + cells_in_block / (1 + names.size());
    Names blocks(4 * thread_count());
    for (std::size_t first = 0; first < table.rows() && file; first += blocks.size() * block_rows) {
      progress.report(static_cast<double>(first) / static_cast<double>(table.rows()));
      parallel_for(blocks.size(), [&](std::size_t i) {
        blocks[i] = rows_as_csv(table, first + i * block_rows, std::min(table.rows(), first + (i + 1) * block_rows));
      });
      for (const std::string& block : blocks) file << block;
    }
    file.close();
    if (!file) throw std::system_error(errno, std::generic_category());
  });
}

}  // namespace assay
