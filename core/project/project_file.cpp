#include "core/project/project_file.h"

#include "core/base/output_file.h"
#include "core/base/stored.h"
#include "core/project/part_file.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr auto place_part = "place";

}  // namespace

bool is_project_file(const fs::path& path) { return path.extension() == project_extension || PartFile::is_one(path); }

void save_project(const Project& project, const fs::path& path, const Progress& progress) {
  check_not_an_input(path, project.inputs());
  replace_file(path, [&](const fs::path& sibling) {
    PartFile file(sibling, sqlite::Access::ReadWrite, progress, "Cannot write " + path.string());
    ResultParts results;
    file.commit(encode_project(project, file, results, progress));
  });
}

Project open_project(const fs::path& path, const Progress& progress) {
  const std::string name = path.string();
  if (std::error_code error; !fs::exists(path, error)) refuse("There is no file named {}.", name);
  if (!PartFile::is_one(path)) refuse("{} is not an Assay project, or cannot be read.", name);
  const PartFile file(path, sqlite::Access::ReadOnly, progress, name);
  try {
    return decode_project(file, progress);
  } catch (const Refusal& refusal) {
    if (std::string_view(refusal.what()).starts_with(name)) throw;
    refuse("{} is damaged, and cannot be opened. {}", name, refusal.what());
  } catch (const Json::exception&) {
    refuse("{} is damaged, and cannot be opened. A stored value is of the wrong kind.", name);
  }
}

SavedPlace SavedPlace::of(const fs::path& path) {
  std::error_code absent;
  return {fs::absolute(path).string(), fs::last_write_time(path, absent).time_since_epoch().count(),
          fs::file_size(path, absent)};
}

bool SavedPlace::is_overtaken() const {
  std::error_code error;
  return !path.empty() && fs::exists(path, error) && of(path) != *this;
}

void RecoveryFile::update(const Project& project, const SavedPlace& place, const Progress& progress) {
  PartFile file(path_, sqlite::Access::ReadWrite, progress, "The recovery file");
  std::set<std::string> used = encode_project(project, file, results_, progress);
  const auto bytes = pack(stored::encode(place));
  file.write(*used.insert(place_part).first, std::as_bytes(std::span(bytes)));
  file.commit(used);
}

Recovered RecoveryFile::recover(const Progress& progress) const {
  // Only a writer can roll back the update that a kill cut short.
  const auto place = [&] {
    const PartFile file(path_, sqlite::Access::ReadWrite, progress, "The recovery file");
    if (!file.contains(place_part)) refuse("Assay stopped before it could keep any of that work.");
    return stored::decode<SavedPlace>(unpack(file.read(place_part)));
  }();
  return {open_project(path_, progress), place};
}

void RecoveryFile::remove() {
  std::error_code absent;
  fs::remove(path_, absent);
  fs::remove(path_.string() + "-journal", absent);
  results_.clear();
}

}  // namespace assay
