#include "core/base/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <optional>

#include "core/base/cpu_quota.h"

namespace assay {

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer cannot see oneTBB's own locking, and would report every task. It can see plain threads.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  auto other = std::async(count > 1 && thread_count() > 1 ? std::launch::async : std::launch::deferred, take_turns);
  take_turns();
  other.get();
}
#else
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count == 1) return work(0);
  // A nested loop must not be cut short in silence because a sibling of its caller threw.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  // Isolation keeps a waiting thread from starting an unrelated, long task of an outer loop.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner(), context); });
}
#endif

void parallel_blocks(std::size_t count, std::size_t block_size,
                     const std::function<void(std::size_t, std::size_t)>& work) {
  parallel_for((count + block_size - 1) / block_size,
               [&](std::size_t block) { work(block * block_size, std::min(count, (block + 1) * block_size)); });
}

std::size_t thread_count() {
  return std::min(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
                  static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
}

void limit_threads(std::size_t count) {
  static std::optional<tbb::global_control> limit;
  limit.reset();
  // oneTBB counts the machine's processors, even in a container that may use few of them.
  if (const auto quota = cpu_quota(); quota && (count == 0 || *quota < count)) count = *quota;
  if (count > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, count);
}

}  // namespace assay
