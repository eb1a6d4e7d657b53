#include "core/import/signature.h"

#include <cerrno>
#include <system_error>

#include "core/base/refusal.h"
#include "core/base/text.h"

namespace assay::reading {

std::ifstream open_input(const std::filesystem::path& path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (error) refuse("Cannot read {}: {}.", path.string(), error.message());
  if (!is_regular_file(status)) refuse("Cannot read {}: it is not a file.", path.string());
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse("Cannot read {}: {}.", path.string(), std::generic_category().message(errno));
  return file;
}

std::string first_bytes(const std::filesystem::path& path, std::size_t count) {
  std::string start(count, '\0');
  std::ifstream file = open_input(path);
  start.resize(static_cast<std::size_t>(file.read(start.data(), std::ssize(start)).gcount()));
  return start;
}

void refuse_other_formats(const std::filesystem::path& path, std::string_view start) {
  const auto starts_with_any = [](std::string_view text, std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks, [&](std::string_view mark) { return text.starts_with(mark); });
  };
  const std::string file = path.string();
  if (start.starts_with("7z\xBC\xAF") || start.starts_with("Rar!\x1A")) {
    refuse("{} is a 7-Zip or RAR archive. Unpack it, and open the file inside.", file);
  }
  if (start.starts_with("PAR1\x15")) refuse("{} is a Parquet file. Export it as CSV or SQLite.", file);
  if (start.starts_with("%PDF-")) refuse("{} is a PDF document. Export its table as CSV.", file);

  std::string opening = ascii_lower(trimmed(start).substr(0, 64));
  std::erase_if(opening, [](char c) { return c == ' ' || c == '\t' || is_line_end(c); });
  if (starts_with_any(opening, {"<?xml", "<!doctype", "<html", "<table"})) {
    refuse("{} is a web page or XML. Open it in your spreadsheet program and save it as a workbook or CSV.", file);
  }
  if (starts_with_any(opening, {"{\"", "[{", "[["})) refuse("{} is JSON. Export it as CSV or SQLite.", file);
}

void refuse_binary(const std::filesystem::path& path, std::string_view start) {
  constexpr std::size_t bytes_to_a_control = 16;  // random bytes have one in nine
  const auto is_control = [](char c) {
    return static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\x1B' && !is_line_end(c);
  };
  const auto controls = static_cast<std::size_t>(std::ranges::count_if(start, is_control));
  if (controls > 2 && controls * bytes_to_a_control > start.size()) {
    refuse_setting("encoding",
                   "{} is no CSV file, workbook or SQLite database: it holds binary data. If it is UTF-16 "
                   "text, choose that encoding.",
                   path.string());
  }
}

}  // namespace assay::reading
