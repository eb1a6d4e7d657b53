#include "core/base/output_file.h"

#include <fstream>
#include <random>
#include <system_error>

#include "core/base/refusal.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/base/unfinished_files.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

/// The tables in a folder are all read when it is. A project or a report beside them is not.
bool is_read_with_its_folder(const fs::path& file, const fs::path& folder) {
  std::error_code absent;
  return fs::equivalent(fs::canonical(file, absent).parent_path(), folder, absent) &&
         !is_one_of(ascii_lower(file.extension().string()),
                    {".assay", ".pdf", ".pptx", ".docx", ".html", ".png", ".svg", ".sql"});
}

[[noreturn]] void refuse_to_write(const fs::path& path, const std::error_code& cause) {
  refuse("Cannot write {}: {}.", path.string(), cause.message());
}

/// A new hidden file beside `target`, which is removed unless it has been renamed by then.
class Sibling {
 public:
  explicit Sibling(const fs::path& target)
      : path_(target.parent_path() / fmt::format(".assay-{:08x}.part", std::random_device()())) {
    note_unfinished_file(path_);
    std::error_code absent;
    // Private until it has the old file's group.
    if (const auto failure = os::create_empty_file(path_, fs::exists(target, absent))) throw std::system_error(failure);
  }

  Sibling(const Sibling&) = delete;
  Sibling& operator=(const Sibling&) = delete;
  ~Sibling() { os::remove_file(path_); }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace

void check_writable(const fs::path& path) {
  std::error_code absent;
  const bool replacing = fs::exists(path, absent);
  if (replacing && !fs::is_regular_file(path)) refuse("Cannot write {}: it is not a file.", path.string());
  const fs::path needed = replacing ? path : fs::absolute(path).parent_path();
  if (const std::error_code failure = os::write_access(needed)) refuse_to_write(path, failure);
}

void replace_file(const fs::path& path, const std::function<void(const fs::path&)>& write) {
  check_writable(path);
  try {
    const fs::path target = fs::weakly_canonical(fs::absolute(path));  // a link keeps pointing at its file
    const Sibling sibling(target);
    write(sibling.path());
    if (const std::error_code failure = os::sync_to_disk(sibling.path())) refuse_to_write(path, failure);
    os::copy_access(target, sibling.path());
    fs::rename(sibling.path(), target);
    // So that the new name outlasts a power cut. Some file systems cannot sync a folder, and the file is written.
    os::sync_to_disk(target.parent_path());
  } catch (const std::system_error& error) {
    refuse_to_write(path, error.code());
  }
}

void replace_file_with(const fs::path& path, std::string_view content) {
  replace_file(path, [&](const fs::path& sibling) {
    std::ofstream file(sibling, std::ios::binary);
    file << content;
    file.close();
    if (!file) refuse_to_write(path, os::last_error());
  });
}

void check_not_an_input(const fs::path& output, std::span<const fs::path> inputs) {
  for (const fs::path& input : inputs) {
    std::error_code absent;
    if (fs::equivalent(output, input, absent) || is_read_with_its_folder(output, input)) {
      refuse("{} is an input, and Assay never overwrites one. Choose another name.", output.string());
    }
  }
}

}  // namespace assay
