#pragma once

#include <archive.h>
#include <archive_entry.h>

#include "core/import/packed/packed_reader.h"
#include "core/import/workbook/workbook_reader.h"
#include "tests/core/import/support.h"

namespace assay::test {

using Members = std::vector<std::pair<std::string, std::string>>;

/// The bytes of an archive whose kind the name's extension gives, or "raw.gzip" and the like for one compressed file.
inline std::string packed_as(const std::string& name, const Members& members) {
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  if (name.starts_with("raw.")) {
    archive_write_set_format_raw(writer.get());
    REQUIRE(archive_write_add_filter_by_name(writer.get(), name.substr(4).c_str()) == ARCHIVE_OK);
  } else {
    REQUIRE(archive_write_set_format_filter_by_ext(writer.get(), name.c_str()) == ARCHIVE_OK);
  }
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  std::string bytes(1 << 20, '\0');
  std::size_t used = 0;
  archive_write_open_memory(writer.get(), bytes.data(), bytes.size(), &used);
  for (const auto& [member, content] : members) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), member.c_str());
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_write_header(writer.get(), entry.get());
    archive_write_data(writer.get(), content.data(), content.size());
  }
  REQUIRE(archive_write_close(writer.get()) == ARCHIVE_OK);
  bytes.resize(used);
  return bytes;
}

inline Source read_by(const reading::Reader& reader, const std::filesystem::path& path, const Values& options = {}) {
  REQUIRE(reader.recognises(path));
  const Preview whole = reading::read_with(reader, {path, options});
  if (!whole.questions.empty()) throw Refusal(whole.questions.front());
  return whole.source;
}

inline std::string bytes_of(const std::filesystem::path& path) { return reading::first_bytes(path, 1 << 20); }

}  // namespace assay::test
