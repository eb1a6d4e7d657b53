#include "ui/common/job.h"

#include <QtConcurrent>
#include <mutex>

#include "ui/common/text.h"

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

/// Roomy, so that a quick job never queues behind a long one. The arithmetic runs on oneTBB's threads.
QThreadPool* job_pool() {
  static QThreadPool pool;
  pool.setMaxThreadCount(256);
  return &pool;
}

}  // namespace

Job::Job(QObject* parent) : QObject(parent) {}

Job::~Job() { stop_.request_stop(); }

void Job::cancel() {
  stop_.request_stop();
  set_running(false);
}

void Job::wait_for_all() { job_pool()->waitForDone(); }

void Job::set_running(bool running) {
  if (std::exchange(running_, running) != running) Q_EMIT running_changed(running);
}

void Job::launch(std::function<Call(const Progress&)> work) {
  std::exchange(stop_, {}).request_stop();
  const std::stop_token stop = stop_.get_token();

  // The future's results are calls for the window's thread. The watcher ends with the job, so they find it alive.
  auto* watcher = new QFutureWatcher<Call>(this);
  connect(watcher, &QFutureWatcherBase::finished, watcher, &QObject::deleteLater);
  connect(watcher, &QFutureWatcherBase::resultReadyAt, this, [watcher, stop](int index) {
    if (!stop.stop_requested()) watcher->resultAt(index)();
  });
  set_running(true);
  watcher->setFuture(QtConcurrent::run(job_pool(), [this, stop, work = std::move(work)](QPromise<Call>& promise) {
    Throttle throttle;
    const auto advance = [&](double fraction, std::string_view stage) {
      if (!throttle.admits(fraction, stage)) return;
      promise.addResult(Call([this, fraction, name = qt(stage)] { Q_EMIT advanced(fraction, name); }));
    };
    const auto draw = [&](const PartialCurve& curve) {
      promise.addResult(Call([this, curve] { Q_EMIT drawn(curve); }));
    };
    Call last;
    try {
      last = work({{advance, draw}, stop});
    } catch (const std::exception&) {
      last = [this, refusal = current_refusal()] { Q_EMIT failed(refusal); };
    }
    promise.addResult(Call([this, last] {
      set_running(false);
      last();
    }));
  }));
}

}  // namespace assay::ui
