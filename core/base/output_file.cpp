#include "core/base/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "core/base/refusal.h"
#include "core/base/unfinished_files.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code sync_to_disk(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return last_error();
  const std::error_code failure = ::fsync(descriptor) == 0 ? std::error_code() : last_error();
  ::close(descriptor);
  return failure;
}

[[noreturn]] void refuse_to_write(const fs::path& path, const std::error_code& cause) {
  refuse("Cannot write {}: {}.", path.string(), cause.message());
}

/// Gives a new file the owner, group and permissions of an old one. Only the administrator can give a file away, and
/// only a member can choose a group.
void copy_access(const struct stat& old, const fs::path& path) {
  const bool keeps_group = ::chown(path.c_str(), old.st_uid, old.st_gid) == 0 ||
                           ::chown(path.c_str(), static_cast<uid_t>(-1), old.st_gid) == 0;
  // Another group may do only what everyone could.
  const mode_t mode = keeps_group ? old.st_mode : (old.st_mode & ~mode_t{S_IRWXG}) | (old.st_mode & S_IRWXO) << 3;
  fs::permissions(path, static_cast<fs::perms>(mode) & fs::perms::all);
}

/// A new hidden file beside `target`, which is removed unless it has been renamed by then.
class Sibling {
 public:
  explicit Sibling(const fs::path& target)
      : path_(target.parent_path() / fmt::format(".assay-{:08x}.part", std::random_device()())) {
    note_unfinished_file(path_);
    std::error_code absent;
    // Private until it has the old file's group.
    const mode_t mode = fs::exists(target, absent) ? 0600 : 0666;
    const int descriptor = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) throw std::system_error(last_error());
    ::close(descriptor);
  }

  Sibling(const Sibling&) = delete;
  Sibling& operator=(const Sibling&) = delete;
  ~Sibling() { ::unlink(path_.c_str()); }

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
  if (::access(needed.c_str(), W_OK) != 0) refuse_to_write(path, last_error());
}

void replace_file(const fs::path& path, const std::function<void(const fs::path&)>& write) {
  check_writable(path);
  try {
    const fs::path target = fs::weakly_canonical(fs::absolute(path));  // a link keeps pointing at its file
    const Sibling sibling(target);
    write(sibling.path());
    if (const std::error_code failure = sync_to_disk(sibling.path())) refuse_to_write(path, failure);
    if (struct stat old{}; ::stat(target.c_str(), &old) == 0) copy_access(old, sibling.path());
    fs::rename(sibling.path(), target);
    // So that the new name outlasts a power cut. Some file systems cannot sync a folder, and the file is written.
    sync_to_disk(target.parent_path());
  } catch (const std::system_error& error) {
    refuse_to_write(path, error.code());
  }
}

void replace_file_with(const fs::path& path, std::string_view content) {
  replace_file(path, [&](const fs::path& sibling) {
    std::ofstream file(sibling, std::ios::binary);
    file << content;
    file.close();
    if (!file) refuse_to_write(path, last_error());
  });
}

void check_not_an_input(const fs::path& output, std::span<const fs::path> inputs) {
  for (const fs::path& input : inputs) {
    std::error_code absent;
    if (fs::equivalent(output, input, absent)) {
      refuse("{} is an input, and Assay never overwrites one. Choose another name.", output.string());
    }
  }
}

}  // namespace assay
