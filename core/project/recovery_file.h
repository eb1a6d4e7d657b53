#pragma once

#include <filesystem>

#include "core/project/encoding.h"
#include "core/project/saved_place.h"

namespace assay {

/// A project file that is kept up to date in place, and gets each column and result only once.
class RecoveryFile {
 public:
  explicit RecoveryFile(std::filesystem::path path) : path_(std::move(path)) {}

  /// One transaction: a kill leaves the state of the update before.
  void update(const Project& project, const SavedPlace& place, const Progress& progress = {});
  PlacedProject recover(const Progress& progress = {}) const;
  void remove();

 private:
  std::filesystem::path path_;
  ResultParts results_;
};

}  // namespace assay
