// Any bytes give a refusal or a sound table, and the same one wherever the chunks end.
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/import/csv/csv_reader.h"
#include "core/import/preview.h"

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

std::optional<Preview> try_reading(const reading::ReadRequest& request, reading::Chunking chunking) {
  try {
    return reading::read_with(reading::csv_reader(chunking), request);
  } catch (const Refusal& refusal) {
    insist(is_utf8(refusal.what()));
    return std::nullopt;
  }
}

void check_sound(const Source& typed) {
  insist(typed.table.rows() > 0 && std::ranges::all_of(typed.notes, is_utf8));
  for (const Column& column : typed.table.columns()) {
    insist(is_utf8(column.name()) && std::ranges::all_of(column.levels(), is_utf8));
    for (const Code code : column.codes()) insist(code >= blank_code && code < std::ssize(column.levels()));
  }
}

/// Half of all inputs keep the defaults.
Values options_from(std::uint8_t bits) {
  if (bits % 2 == 0) return {};
  const Names separators{"auto", "comma", "semicolon", "tab", "bar", "none"};
  Values options{{"separator", separators[bits / 2U % separators.size()]}, {"keep-empty-rows", (bits & 16) != 0}};
  if ((bits & 32) != 0) options["header-line"] = static_cast<double>(bits % 3);
  if ((bits & 64) != 0) options["as-number"] = options["keep-na"] = Names{"a", "column_1"};
  if ((bits & 128) != 0) options["as-date"] = Names{"b", "column_2"};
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
  const reading::ReadRequest request{input.path, options_from(data[size - 1])};

  const std::optional<Preview> expected = try_reading(request, {});
  const std::optional<Preview> found = try_reading(request, {std::size_t{1} + data[size - 2], tail_bytes});
  if (found) check_sound(found->source);
  if (!expected) return 0;
  check_sound(expected->source);
  if (&reading::reader_for(request.locator) != &reading::readers().back()) return 0;  // another format's signature
  const Table as_typed = SourceCells(request.locator, request.values).as_typed();
  insist(as_typed.rows() == expected->source.table.rows() && as_typed.names() == expected->source.table.names());

  // Totals and footnotes longer than this short tail are taken for data, so those readings may differ.
  if (!found || found->source.notes != expected->source.notes || !found->questions.empty() ||
      !expected->questions.empty())
    return 0;
  if (found->source.table.rows() != expected->source.table.rows()) return 0;
  for (const Column& column : expected->source.table.columns()) {
    insist(found->source.table.column(column.name()).fingerprint() == column.fingerprint());
  }
  return 0;
}
