#include "core/project/recovery_file.h"

#include "core/project/part_file.h"
#include "core/project/project_file.h"
#include "core/project/stored_schema.h"

namespace assay {
namespace {

constexpr auto place_part = "place";
constexpr auto recovery_label = "The recovery file";

/// Opens the file for writing, for only a writer can roll back the update that a kill cut short.
SavedPlace place_kept_in(const std::filesystem::path& path, const Progress& progress) {
  const PartFile file(path, sqlite::Access::ReadWrite, progress, recovery_label);
  if (!file.contains(place_part)) refuse("Assay stopped before it could keep any of that work.");
  return stored::decode<SavedPlace>(file.read_tree(place_part));
}

}  // namespace

void RecoveryFile::update(const Project& project, const SavedPlace& place, const Progress& progress) {
  PartFile file(path_, sqlite::Access::ReadWrite, progress, recovery_label);
  std::set<std::string> used = encode_project(project, file, results_, progress);
  file.write_tree(place_part, stored::encode(place));
  used.insert(place_part);
  file.commit(used);
}

PlacedProject RecoveryFile::recover(const Progress& progress) const {
  const SavedPlace place = place_kept_in(path_, progress);
  return {open_project(path_, progress), place};
}

void RecoveryFile::remove() {
  std::error_code absent;
  std::filesystem::remove(path_, absent);
  std::filesystem::remove(path_.string() + "-journal", absent);
  results_.clear();
}

}  // namespace assay
