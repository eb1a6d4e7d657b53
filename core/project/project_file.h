#pragma once

#include <filesystem>

#include "core/project/encoding.h"

namespace assay {

inline constexpr std::string_view project_extension = ".assay";

/// By its name or its first bytes.
bool is_project_file(const std::filesystem::path& path);

/// Atomic: whatever goes wrong, the old file stays whole. Refuses to overwrite one of the project's inputs.
void save_project(const Project& project, const std::filesystem::path& path, const Progress& progress = {});

/// Refuses a foreign, newer or damaged file by name.
Project open_project(const std::filesystem::path& path, const Progress& progress = {});

/// Where a project was last opened or saved, and what was there then.
struct SavedPlace {
  std::string path;  ///< empty for a project that has never been saved
  std::int64_t modified = 0;
  std::uint64_t size = 0;

  ASSAY_FIELDS(path, modified, size)
  bool operator==(const SavedPlace&) const = default;

  static SavedPlace of(const std::filesystem::path& path);

  /// True if something else has written the file since.
  bool is_overtaken() const;
};

struct Recovered {
  Project project;
  SavedPlace place;
};

/// A project file that is kept up to date in place, and gets each column and result only once.
class RecoveryFile {
 public:
  explicit RecoveryFile(std::filesystem::path path) : path_(std::move(path)) {}

  /// One transaction: a kill leaves the state of the update before.
  void update(const Project& project, const SavedPlace& place, const Progress& progress = {});
  Recovered recover(const Progress& progress = {}) const;
  void remove();

 private:
  std::filesystem::path path_;
  ResultParts results_;
};

}  // namespace assay
