#include "app/terminal_progress.h"

#include "core/base/system.h"

#include <mutex>

#include "app/terminal_text.h"

namespace assay::app {
namespace {

constexpr std::string_view erase_line = "\r\033[K";

/// One line, redrawn only when it changes.
class ProgressLine {
 public:
  void draw(double fraction, std::string_view stage) {
    const std::scoped_lock lock(mutex_);
    if (!stage.empty()) stage_ = printable(std::string(stage));
    const std::string line = fmt::format("{}{:3.0f}% {}", erase_line, 100 * fraction, stage_);
    if (std::exchange(drawn_, line) != line) std::fputs(line.c_str(), stderr);
  }

 private:
  std::mutex mutex_;
  std::string stage_;
  std::string drawn_;
};

}  // namespace

Progress terminal_progress() {
  if (!os::errors_go_to_a_terminal()) return {};
  return {{.advanced = std::bind_front(&ProgressLine::draw, std::make_shared<ProgressLine>())}, {}};
}

void erase_progress() {
  if (os::errors_go_to_a_terminal()) fmt::print(stderr, "{}", erase_line);
}

}  // namespace assay::app
