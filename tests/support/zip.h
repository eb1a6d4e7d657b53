#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "tests/support/catch.h"

namespace assay::test {

/// The content of each file in a zip, by its name.
inline std::map<std::string, std::string> unzipped(const std::filesystem::path& path) {
  const std::unique_ptr<archive, decltype(&archive_read_free)> zip(archive_read_new(), archive_read_free);
  archive_read_support_format_zip(zip.get());
  REQUIRE(archive_read_open_filename(zip.get(), path.c_str(), 1 << 16) == ARCHIVE_OK);
  std::map<std::string, std::string> files;
  for (archive_entry* entry = nullptr; archive_read_next_header(zip.get(), &entry) == ARCHIVE_OK;) {
    std::string& content = files[archive_entry_pathname(entry)];
    content.resize(static_cast<std::size_t>(archive_entry_size(entry)));
    REQUIRE(archive_read_data(zip.get(), content.data(), content.size()) == std::ssize(content));
  }
  return files;
}

}  // namespace assay::test
