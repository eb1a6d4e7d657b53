#include "core/project/saved_place.h"

namespace assay {

namespace fs = std::filesystem;

SavedPlace SavedPlace::of(const fs::path& path) {
  std::error_code absent;
  return {fs::absolute(path).string(), fs::last_write_time(path, absent).time_since_epoch().count(),
          fs::file_size(path, absent)};
}

bool SavedPlace::has_changed_on_disk() const {
  std::error_code error;
  return !path.empty() && fs::exists(path, error) && of(path) != *this;
}

}  // namespace assay
