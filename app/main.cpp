#include <cstdio>

#include "app/commands.h"
#include "app/qt_session.h"
#include "app/request.h"
#include "app/terminal_progress.h"
#include "app/terminal_text.h"
#include "core/base/parallel.h"

namespace assay::app {
namespace {

void carry_out(const Request& request) {
  limit_threads(request.threads);
  if (request.command == Command::Window) return run_window(request.file);
  const std::string printed = run_command(request, terminal_progress());
  erase_progress();
  if (std::fputs(printed.c_str(), stdout) < 0 || std::fflush(stdout) != 0) refuse("Cannot write to standard output.");
}

ExitStatus run_program(int argc, char** argv) {
  try {
    const auto parsed = parse_request(argc, argv);
    if (const auto* status = std::get_if<ExitStatus>(&parsed)) return *status;
    carry_out(std::get<Request>(parsed));
    return ExitStatus::Success;
  } catch (const std::exception&) {
    erase_progress();
    std::fputs(refusal_text(current_refusal()).c_str(), stderr);
    return ExitStatus::Refused;
  }
}

}  // namespace
}  // namespace assay::app

int main(int argc, char** argv) { return static_cast<int>(assay::app::run_program(argc, argv)); }
