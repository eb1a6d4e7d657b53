#include "app/sudden_end.h"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <mutex>

#include "app/request.h"
#include "core/base/unfinished_files.h"

namespace assay::app {
namespace {

/// Allocates nothing, for memory may be what ran out.
[[noreturn]] void end_uncaught() noexcept {
  if (!std::current_exception()) {
    remove_unfinished_files();
    std::abort();
  }
  try {
    throw;
  } catch (const std::exception& error) {
    end_at_once("Assay had to stop, most likely for lack of memory or threads. Try fewer rows, or --threads 1.",
                error.what());
  }
}

}  // namespace

void end_at_once(const char* message, const char* cause) noexcept {
  static std::mutex first_thread;
  first_thread.lock();
  remove_unfinished_files();
  std::fprintf(stderr, "assay: %s\n  (%s)\n", message, cause);
  std::_Exit(static_cast<int>(ExitStatus::Refused));
}

void prepare_for_sudden_end() {
  remove_unfinished_files_on_signals();
  std::set_terminate(end_uncaught);
}

}  // namespace assay::app
