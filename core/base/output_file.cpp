#include "core/base/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "core/base/refusal.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_last_error() { throw std::system_error(errno, std::generic_category()); }

void sync_to_disk(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_last_error();
  const int failure = ::fsync(descriptor) == 0 ? 0 : errno;
  ::close(descriptor);
  if (failure != 0) throw std::system_error(failure, std::generic_category());
}

/// A file that is removed unless it has been renamed by then.
struct Sibling {
  fs::path path;

  ~Sibling() {
    std::error_code ignored;
    fs::remove(path, ignored);
  }
};

}  // namespace

void replace_file(const fs::path& path, const std::function<void(const fs::path&)>& write) {
  try {
    const fs::path target = fs::weakly_canonical(fs::absolute(path));  // a link keeps pointing at its file
    const bool replacing = fs::exists(target);
    if (replacing && !fs::is_regular_file(target)) refuse("Cannot write {}: it is not a file.", path.string());
    if (replacing && ::access(target.c_str(), W_OK) != 0) throw_last_error();

    const Sibling sibling{target.parent_path() / fmt::format(".assay-{:08x}.part", std::random_device()())};
    if (!std::ofstream(sibling.path)) throw_last_error();
    if (replacing) fs::permissions(sibling.path, fs::status(target).permissions());
    write(sibling.path);
    sync_to_disk(sibling.path);
    fs::rename(sibling.path, target);
  } catch (const std::system_error& error) {
    refuse("Cannot write {}: {}.", path.string(), error.code().message());
  }
}

void replace_file_with(const fs::path& path, std::string_view content) {
  replace_file(path, [&](const fs::path& sibling) {
    std::ofstream file(sibling, std::ios::binary);
    file << content;
    file.close();
    if (!file) throw_last_error();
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
