// Any bytes give a refusal or a sound table, as a whole workbook or as the XML of a sheet. Seed it with
// tests/data/shops.*.
#include <archive.h>
#include <archive_entry.h>

#include <cstdint>
#include <cstdlib>

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/import/typing/typing.h"
#include "core/import/workbook/workbook.h"
#include "core/import/workbook/workbook_reader.h"

namespace {

using namespace assay;

std::string zipped(std::initializer_list<std::pair<const char*, std::string_view>> members) {
  std::string bytes(1 << 20, '\0');
  std::size_t used = 0;
  archive* writer = archive_write_new();
  archive_write_set_format_zip(writer);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const auto& [name, content] : members) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  bytes.resize(used);
  return bytes;
}

void read_workbook_bytes(std::string_view bytes) {
  const reading::InputFile file{"book", bytes};
  try {
    if (!reading::is_workbook(file)) return;
    const reading::ReadRequest request{.values = {{"table", std::string("Sales")}}, .extent = reading::Extent::Start};
    reading::RawTable raw = reading::read_workbook(file, request, {});
    const Table table = reading::type_columns(std::move(raw.columns), request.options, raw.origin, {}).table;
    const auto is_utf8 = [](const std::string& text) { return valid_utf8_length(text) == text.size(); };
    for (const Column& column : table.columns()) {
      if (!is_utf8(column.name()) || !std::ranges::all_of(column.levels(), is_utf8)) std::abort();
    }
  } catch (const Refusal&) {
    return;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  limit_threads(1);
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  read_workbook_bytes(bytes);
  if (!bytes.starts_with('<')) return 0;
  // A zip file's checksums would keep the fuzzer from ever changing the XML inside it.
  read_workbook_bytes(zipped({{"mimetype", "spreadsheet"}, {"content.xml", bytes}}));
  read_workbook_bytes(zipped({{"_rels/.rels", R"(<Relationship Id="a" Type="officeDocument" Target="book"/>)"},
                              {"_rels/book.rels", R"(<Relationship Id="a" Type="worksheet" Target="sheet"/>)"},
                              {"book", R"(<sheet name="Sales" id="a"/>)"},
                              {"sheet", bytes}}));
  return 0;
}
