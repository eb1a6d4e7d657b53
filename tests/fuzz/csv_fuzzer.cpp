// Any bytes give a refusal or a sound table, and the same one wherever the chunks end.
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/import/csv/csv_reader.h"

namespace {

using namespace assay;

void insist(bool holds) {
  if (!holds) std::abort();
}

struct InputFile {
  std::filesystem::path path = std::filesystem::temp_directory_path() / fmt::format("assay-fuzz-{}.csv", getpid());

  InputFile() { limit_threads(1); }
  ~InputFile() { std::filesystem::remove(path); }
};

bool is_utf8(const std::string& text) { return valid_utf8_length(text) == text.size(); }

std::optional<reading::TypedTable> try_reading(const reading::CsvRequest& request) {
  try {
    return reading::read_csv(request);
  } catch (const Refusal& refusal) {
    insist(is_utf8(refusal.what()));
    return std::nullopt;
  }
}

void check_sound(const reading::TypedTable& typed) {
  insist(typed.table.rows() > 0 && std::ranges::all_of(typed.notes, is_utf8));
  for (const Column& column : typed.table.columns()) {
    insist(is_utf8(column.name()) && std::ranges::all_of(column.levels(), is_utf8));
    for (const Code code : column.codes()) insist(code >= blank_code && code < std::ssize(column.levels()));
  }
}

/// Half of all inputs keep the defaults.
ImportOptions options_from(std::uint8_t bits) {
  if (bits % 2 == 0) return {};
  ImportOptions options{.separator = static_cast<Separator>(bits / 2 % 6), .keep_empty_rows = (bits & 16) != 0};
  if ((bits & 32) != 0) options.header_line = bits % 3;
  if ((bits & 64) != 0) options.as_number = options.keep_na = {"a", "column_1"};
  if ((bits & 128) != 0) options.as_date = {"b", "column_2"};
  return options;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t tail_bytes = 48;
  static const InputFile input;
  if (size < 2) return 0;
  // The last two bytes choose the options and the chunk size, so that any CSV file makes a good seed.
  std::ofstream(input.path, std::ios::binary)
      .write(reinterpret_cast<const char*>(data), static_cast<std::streamsize>(size - 2));
  const reading::CsvRequest whole{.path = input.path, .options = options_from(data[size - 1])};
  reading::CsvRequest in_pieces = whole;
  in_pieces.chunking = {std::size_t{1} + data[size - 2], tail_bytes};

  const std::optional<reading::TypedTable> expected = try_reading(whole);
  const std::optional<reading::TypedTable> found = try_reading(in_pieces);
  if (found) check_sound(*found);
  if (!expected) return 0;
  check_sound(*expected);
  const Table as_typed = reading::read_csv_as_typed(whole);
  insist(as_typed.rows() == expected->table.rows() && as_typed.names() == expected->table.names());

  // Totals and footnotes longer than this short tail are taken for data, so those readings may differ.
  if (!found || found->notes != expected->notes || !found->questions.empty() || !expected->questions.empty()) return 0;
  if (found->table.rows() != expected->table.rows()) return 0;
  for (const Column& column : expected->table.columns()) {
    insist(found->table.column(column.name()).fingerprint() == column.fingerprint());
  }
  return 0;
}
