#include "core/base/unfinished_files.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string>

namespace assay {
namespace {

/// A list that only grows, so that a signal handler can walk it without a lock.
struct UnfinishedFile {
  std::string path;
  const UnfinishedFile* earlier = nullptr;
};

std::atomic<const UnfinishedFile*> latest_unfinished_file = nullptr;

void remove_files_and_end(int signal) {
  remove_unfinished_files();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void note_unfinished_file(const std::filesystem::path& path) {
  auto* file = new UnfinishedFile{path.string()};
  while (!latest_unfinished_file.compare_exchange_weak(file->earlier, file)) {
  }
}

void remove_unfinished_files() noexcept {
  for (const UnfinishedFile* file = latest_unfinished_file; file; file = file->earlier) ::unlink(file->path.c_str());
}

void remove_unfinished_files_on_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU}) {
    if (std::signal(signal, remove_files_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace assay
