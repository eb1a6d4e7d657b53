#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/project/project.h"

namespace assay {

/// Where a project was last opened or saved, and what was there then.
struct SavedPlace {
  std::string path;  ///< empty for a project that has never been saved
  std::int64_t modified = 0;
  std::uint64_t size = 0;

  bool operator==(const SavedPlace&) const = default;

  static SavedPlace of(const std::filesystem::path& path);

  /// True if something else has written the file since.
  bool has_changed_on_disk() const;
};

struct PlacedProject {
  Project project;
  SavedPlace place;
};

}  // namespace assay
