#include <algorithm>
#include <cstdio>

#include "app/commands.h"
#include "app/qt_session.h"
#include "app/request.h"
#include "app/sudden_end.h"
#include "app/terminal_progress.h"
#include "app/terminal_text.h"
#include "core/base/parallel.h"
#include "core/base/system.h"

namespace assay::app {
namespace {

void print_refusal(const Refusal& refusal) { std::fputs(refusal_text(refusal).c_str(), stderr); }

void carry_out(const Request& request, Failures& failures) {
  limit_threads(request.threads);
  if (request.command == Command::Window) return run_window(request.file);
  const std::string printed = run_command(request, terminal_progress(), failures);
  erase_progress();
  if (!failures.empty()) os::ignore_broken_pipes();  // a reader that stops early must not hide them
  if (std::fputs(printed.c_str(), stdout) < 0 || std::fflush(stdout) != 0) refuse("Cannot write to standard output.");
}

ExitStatus run_program(int argc, char** argv) {
  prepare_for_sudden_end();
  Failures failures;
  try {
    const auto parsed = parse_request(argc, argv);
    if (const auto* status = std::get_if<ExitStatus>(&parsed)) return *status;
    carry_out(std::get<Request>(parsed), failures);
  } catch (const std::exception&) {
    erase_progress();
    failures.push_back(current_refusal());
  }
  std::ranges::for_each(failures, print_refusal);
  return failures.empty() ? ExitStatus::Success : ExitStatus::Refused;
}

}  // namespace
}  // namespace assay::app

int main(int argc, char** argv) { return static_cast<int>(assay::app::run_program(argc, argv)); }
