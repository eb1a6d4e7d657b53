#pragma once

#include <QObject>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>
#include <vector>

namespace assay::ui {

/// The threads of all jobs, and the calls that they leave for the window's thread. It uses the standard library's
/// threads and locks, which ThreadSanitizer can see, and not Qt's, which it cannot.
class Workers : public QObject {
  Q_OBJECT

 public:
  Workers();

  /// Each task gets a thread, so a quick one never queues behind a long one. The arithmetic runs on oneTBB's threads.
  void start(std::function<void()> task);
  void wait_for_all() { threads_.clear(); }

  /// From any thread. A job stops its work on the window's thread, so a call that is made there finds the job alive.
  void post_unless_stopped(const std::stop_token& stop, std::function<void()> call);

 Q_SIGNALS:
  void posted();

 private:
  struct Post {
    std::stop_token stop;
    std::function<void()> call;
  };

  void deliver_one();
  Post take_post();

  std::mutex mutex_;
  std::deque<Post> posts_;
  std::vector<std::future<void>> threads_;
};

Workers& workers();

}  // namespace assay::ui
