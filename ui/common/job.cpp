#include "ui/common/job.h"

#include <mutex>

#include "ui/common/text.h"
#include "ui/common/workers.h"

namespace assay::ui {
namespace {

/// Lets through only the reports that a person could tell apart.
class Throttle {
 public:
  bool admits(double fraction, std::string_view stage) {
    const std::scoped_lock lock(mutex_);
    const bool new_stage = !stage.empty() && stage != stage_;
    if (!new_stage && std::abs(fraction - fraction_) < 0.004) return false;
    if (new_stage) stage_ = stage;
    fraction_ = fraction;
    return true;
  }

 private:
  std::mutex mutex_;
  double fraction_ = -1;
  std::string stage_;
};

}  // namespace

Job::Job(QObject* parent) : QObject(parent) {}

Job::~Job() { stop_.request_stop(); }

void Job::cancel() {
  stop_.request_stop();
  set_running(false);
}

void Job::wait_for_all() { workers().wait_for_all(); }

void Job::set_running(bool running) {
  if (std::exchange(running_, running) != running) Q_EMIT running_changed(running);
}

Progress Job::progress_until(const std::stop_token& stop) {
  const auto advance = [this, stop, throttle = std::make_shared<Throttle>()](double fraction, std::string_view stage) {
    if (!throttle->admits(fraction, stage)) return;
    workers().post_unless_stopped(stop, [this, fraction, name = qt(stage)] { Q_EMIT advanced(fraction, name); });
  };
  const auto draw = [this, stop](const PartialCurve& curve) {
    workers().post_unless_stopped(stop, [this, curve] { Q_EMIT drawn(curve); });
  };
  return {{advance, draw}, stop};
}

void Job::launch(std::function<std::function<void()>(const Progress&)> work) {
  std::exchange(stop_, {}).request_stop();
  const std::stop_token stop = stop_.get_token();
  const auto finish = [this, stop](std::function<void()> last_call) {
    workers().post_unless_stopped(stop, [this, last_call = std::move(last_call)] {
      set_running(false);
      last_call();
    });
  };
  const auto fail = [this, finish] { finish([this, refusal = current_refusal()] { Q_EMIT failed(refusal); }); };

  set_running(true);
  try {
    workers().start([finish, fail, progress = progress_until(stop), work = std::move(work)] {
      try {
        finish(work(progress));
      } catch (const std::exception&) {
        fail();  // which is dropped if the work was cancelled
      }
    });
  } catch (const std::exception&) {
    fail();  // there was no memory for a thread
  }
}

}  // namespace assay::ui
