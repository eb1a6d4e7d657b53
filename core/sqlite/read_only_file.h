#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace assay::sqlite {

/// How to read a database without making a file beside it.
///
/// In WAL mode even a reader makes the -wal and -shm files. That fails in a read-only folder, and elsewhere leaves
/// files that the database's owner may be unable to write. A program that shares the database has made both already.
/// Where either is absent, the database is read without locks, and watched for changes instead.
class ReadOnlyFile {
 public:
  explicit ReadOnlyFile(const std::filesystem::path& path);

  const std::string& uri() const { return uri_; }

  /// There is a log but no -shm file, as in a backup, so the log's index must be built in memory.
  bool needs_private_index() const { return needs_private_index_; }

  /// Never true of a database that is read with locks.
  bool has_changed() const;

 private:
  using Stamp = std::pair<std::uintmax_t, std::filesystem::file_time_type>;
  static Stamp stamp_of(const std::filesystem::path& path);

  std::string uri_;
  bool needs_private_index_ = false;
  std::vector<std::pair<std::filesystem::path, Stamp>> watched_;
};

}  // namespace assay::sqlite
