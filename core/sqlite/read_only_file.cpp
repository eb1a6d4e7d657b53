#include "core/sqlite/read_only_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace assay::sqlite {
namespace {

bool is_in_wal_mode(const std::filesystem::path& path) {
  constexpr std::streamoff read_version_offset = 19;
  return std::ifstream(path, std::ios::binary).seekg(read_version_offset).get() == 2;
}

std::string uri_of(const std::filesystem::path& absolute) {
  std::string uri = "file://";
  for (const char c : absolute.string()) {
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return uri;
}

}  // namespace

ReadOnlyFile::ReadOnlyFile(const std::filesystem::path& path) {
  const std::filesystem::path file = std::filesystem::canonical(path);  // the log lies beside a link's target
  const std::filesystem::path log = file.string() + "-wal";
  std::error_code absent;
  const bool has_log = exists(log, absent);
  uri_ = uri_of(file);
  if (has_log ? std::filesystem::exists(file.string() + "-shm", absent) : !is_in_wal_mode(file)) {
    uri_ += "?readonly_shm=1";
    return;
  }
  needs_private_index_ = has_log;
  uri_ += has_log ? "?vfs=unix-none" : "?immutable=1";
  // Without a log to begin with, rows written to a new one change nothing that is being read.
  watched_.emplace_back(file, stamp_of(file));
  if (has_log) watched_.emplace_back(log, stamp_of(log));
}

ReadOnlyFile::Stamp ReadOnlyFile::stamp_of(const std::filesystem::path& path) {
  std::error_code gone;
  return {file_size(path, gone), last_write_time(path, gone)};
}

bool ReadOnlyFile::has_changed() const {
  return std::ranges::any_of(watched_, [](const auto& each) { return stamp_of(each.first) != each.second; });
}

}  // namespace assay::sqlite
