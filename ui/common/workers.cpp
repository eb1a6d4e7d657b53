#include "ui/common/workers.h"

namespace assay::ui {

Workers::Workers() { connect(this, &Workers::posted, this, &Workers::deliver_one, Qt::QueuedConnection); }

void Workers::start(std::function<void()> task) {
  std::erase_if(threads_, [](const std::future<void>& thread) {
    return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  // The task lets go of its tables when it ends, and not only when its future is dropped.
  threads_.push_back(std::async(std::launch::async, [task = std::move(task)]() mutable { std::exchange(task, {})(); }));
}

void Workers::post_unless_stopped(const std::stop_token& stop, std::function<void()> call) {
  const std::scoped_lock lock(mutex_);
  posts_.push_back({stop, std::move(call)});
  Q_EMIT posted();
}

void Workers::deliver_one() {
  if (const Post post = take_post(); !post.stop.stop_requested()) post.call();
}

Workers::Post Workers::take_post() {
  const std::scoped_lock lock(mutex_);
  Post first = std::move(posts_.front());
  posts_.pop_front();
  return first;
}

Workers& workers() {
  static Workers all;
  return all;
}

}  // namespace assay::ui
