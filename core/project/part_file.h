#pragma once

#include <set>

#include "core/project/parts.h"
#include "core/sqlite/database.h"

namespace assay {

/// Parts in a SQLite database, each piece with a checksum, for SQLite does not notice a changed byte in a value.
class PartFile : public Parts {
 public:
  /// A journal on disk undoes a write that a kill cuts short. A file that would then be thrown away needs none.
  enum class Journal { OnDisk, InMemory };

  /// To read, refuses a file that is foreign or newer. To write, begins a transaction, and sets up an empty file.
  PartFile(const std::filesystem::path& path, sqlite::Access access, const Progress& progress, const std::string& label,
           Journal journal = Journal::OnDisk);

  int version() const override;
  bool contains(const std::string& name) const override;
  Bytes read(const std::string& name) const override;
  void write(const std::string& name, std::span<const std::byte> bytes) override;

  /// Drops every part but these, and makes all that was written last. They must be in the current format.
  void commit(const std::set<std::string>& kept);

  /// By its first bytes alone.
  static bool is_one(const std::filesystem::path& path);

 private:
  void check_format() const;
  void erase(const std::string& name);

  sqlite::Database database_;
  Progress progress_;
};

}  // namespace assay
