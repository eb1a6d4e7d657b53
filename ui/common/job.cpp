#include "ui/common/job.h"

#include <QCoreApplication>
#include <QThreadPool>
#include <mutex>

#include "ui/common/text.h"

namespace assay::ui {
namespace {

QThreadPool& job_pool() {
  // More threads than cores: a quick job must not queue behind a long one. The arithmetic runs on oneTBB's threads.
  constexpr int most_jobs = 32;
  static QThreadPool pool;
  pool.setMaxThreadCount(most_jobs);
  return pool;
}

/// The stop is requested on the window's thread, so there the job is certain to be alive unless it is stopped.
void post_unless_stopped(const std::stop_token& stop, std::function<void()> call) {
  QMetaObject::invokeMethod(
      QCoreApplication::instance(),
      [stop, call = std::move(call)] {
        if (!stop.stop_requested()) call();
      },
      Qt::QueuedConnection);
}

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

void Job::wait_for_all() { job_pool().waitForDone(); }

void Job::set_running(bool running) {
  if (std::exchange(running_, running) != running) Q_EMIT running_changed(running);
}

void Job::launch(std::function<std::function<void()>(const Progress&)> work) {
  std::exchange(stop_, {}).request_stop();
  const std::stop_token stop = stop_.get_token();
  const auto advance = [this, stop, throttle = std::make_shared<Throttle>()](double fraction, std::string_view stage) {
    if (!throttle->admits(fraction, stage)) return;
    post_unless_stopped(stop, [this, fraction, name = qt(stage)] { Q_EMIT advanced(fraction, name); });
  };
  const auto draw = [this, stop](const PartialCurve& curve) {
    post_unless_stopped(stop, [this, curve] { Q_EMIT drawn(curve); });
  };

  set_running(true);
  job_pool().start([this, stop, progress = Progress({advance, draw}, stop), work = std::move(work)] {
    std::function<void()> finish;
    try {
      finish = work(progress);
    } catch (const Cancelled&) {
      return;
    } catch (const std::exception&) {
      finish = [this, refusal = current_refusal()] { Q_EMIT failed(refusal); };
    }
    post_unless_stopped(stop, [this, finish = std::move(finish)] {
      set_running(false);
      finish();
    });
  });
}

}  // namespace assay::ui
