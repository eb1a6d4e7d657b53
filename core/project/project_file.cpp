#include "core/project/project_file.h"

#include "core/base/output_file.h"
#include "core/base/stored_checks.h"
#include "core/project/encoding.h"
#include "core/project/part_file.h"

namespace assay {

namespace fs = std::filesystem;

bool is_project_file(const fs::path& path) { return path.extension() == project_extension || PartFile::is_one(path); }

void save_project(const Project& project, const fs::path& path, const Progress& progress) {
  check_not_an_input(path, project.files());
  replace_file(path, [&](const fs::path& sibling) {
    PartFile file(sibling, sqlite::Access::ReadWrite, progress, "Cannot write " + path.string(),
                  PartFile::Journal::InMemory);
    ResultParts results;
    file.commit(encode_project(project, file, results, progress));
  });
}

Project open_project(const fs::path& path, const Progress& progress) {
  const std::string name = path.string();
  if (std::error_code error; !fs::exists(path, error)) refuse("There is no file named {}.", name);
  if (!PartFile::is_one(path)) refuse("{} is not an Assay project, or cannot be read.", name);
  try {
    return decode_project(PartFile(path, sqlite::Access::ReadOnly, progress, name), progress);
  } catch (const sqlite::Error&) {
    throw;
  } catch (const stored::NewerFormat& newer) {
    throw stored::NewerFormat(
        fmt::format("{} was saved by a newer version of Assay. {} Update Assay to open it.", name, newer.what()));
  } catch (const Refusal& refusal) {
    refuse("{} is damaged, and cannot be opened. {}", name, refusal.what());
  } catch (const Json::exception&) {
    refuse("{} is damaged, and cannot be opened. A stored value is of the wrong kind.", name);
  }
}

}  // namespace assay
