#include "core/study/cross_fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace assay::study {

void for_each_split(std::size_t splits, const std::function<void(std::size_t, const Progress&)>& work,
                    const Schedule& schedule, const Progress& progress) {
  const std::size_t first_split = schedule.beside ? 1 : 0;
  const std::size_t jobs = first_split + splits;
  const std::size_t workers = std::min({std::max<std::size_t>(schedule.most_at_once, 1), thread_count(), jobs});
  const auto share = [&](std::size_t job) {
    return static_cast<double>(std::min(job, jobs)) / static_cast<double>(jobs);
  };
  std::atomic<std::size_t> next = workers;
  parallel_for(workers, [&](std::size_t worker) {
    try {
      for (std::size_t job = worker; job < jobs; job = next++) {
        // The first worker speaks for all.
        const Progress own = worker == 0 ? progress.part(share(job), share(job + workers)) : progress.silent();
        const bool is_counted = jobs > 1 && !schedule.stage.empty();
        own.report(0, is_counted ? fmt::format("{} {} of {}", schedule.stage, std::min(job + workers, jobs), jobs)
                                 : schedule.stage);
        job < first_split ? schedule.beside(own) : work(job - first_split, own);
      }
    } catch (...) {
      next = jobs;  // so that a refusal does not wait for all the other fits
      throw;
    }
  });
}

}  // namespace assay::study
