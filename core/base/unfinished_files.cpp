#include "core/base/unfinished_files.h"

#include <atomic>

#include "core/base/system.h"

namespace assay {
namespace {

/// A list that only grows, so that a signal handler can walk it without a lock.
struct UnfinishedFile {
  std::filesystem::path path;
  const UnfinishedFile* earlier = nullptr;
};

std::atomic<const UnfinishedFile*> latest_unfinished_file = nullptr;

}  // namespace

void note_unfinished_file(const std::filesystem::path& path) {
  auto* file = new UnfinishedFile{path};
  while (!latest_unfinished_file.compare_exchange_weak(file->earlier, file)) {
  }
}

void remove_unfinished_files() noexcept {
  for (const UnfinishedFile* file = latest_unfinished_file; file; file = file->earlier) os::remove_file(file->path);
}

void remove_unfinished_files_on_signals() { os::on_ending_signals(remove_unfinished_files); }

}  // namespace assay
