#include "core/base/system.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace assay::os {
namespace {

std::atomic<void (*)() noexcept> last_clean_up = nullptr;

void clean_up_and_end(int signal) {
  last_clean_up.load()();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::error_code error_unless(bool has_worked) { return has_worked ? std::error_code() : last_error(); }

}  // namespace

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_access(const std::filesystem::path& path) {
  return error_unless(::access(path.c_str(), W_OK) == 0);
}

std::error_code create_empty_file(const std::filesystem::path& path, bool is_private) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_private ? 0600 : 0666);
  return error_unless(descriptor >= 0 && ::close(descriptor) == 0);
}

std::error_code sync_to_disk(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return last_error();
  const std::error_code failure = error_unless(::fsync(descriptor) == 0);
  ::close(descriptor);
  return failure;
}

void copy_access(const std::filesystem::path& old_file, const std::filesystem::path& new_file) {
  struct stat old{};
  if (::stat(old_file.c_str(), &old) != 0) return;
  // Only the administrator can give a file away, and only a member can choose a group.
  const bool keeps_group = ::chown(new_file.c_str(), old.st_uid, old.st_gid) == 0 ||
                           ::chown(new_file.c_str(), static_cast<uid_t>(-1), old.st_gid) == 0;
  // Another group may do only what everyone could.
  const mode_t mode = keeps_group ? old.st_mode : (old.st_mode & ~mode_t{S_IRWXG}) | (old.st_mode & S_IRWXO) << 3;
  std::filesystem::permissions(new_file, static_cast<std::filesystem::perms>(mode) & std::filesystem::perms::all);
}

void remove_file(const std::filesystem::path& path) noexcept { ::unlink(path.c_str()); }

void on_ending_signals(void (*clean_up)() noexcept) {
  last_clean_up = clean_up;
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU}) {
    if (std::signal(signal, clean_up_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

void ignore_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

bool errors_go_to_a_terminal() { return ::isatty(STDERR_FILENO) == 1; }

bool has_display() {
  return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, [](const char* name) {
    const char* value = std::getenv(name);
    return value && *value != '\0';
  });
}

std::size_t physical_memory() { return static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE)); }

void advise_huge_pages(void* memory, std::size_t bytes) { ::madvise(memory, bytes, MADV_HUGEPAGE); }

}  // namespace assay::os
