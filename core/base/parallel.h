#pragma once

#include <cstddef>
#include <functional>

namespace assay {

/// Calls `work` with 0 to count - 1, in any order and on any thread. Calls may nest, and an exception reaches the
/// caller. So that results never depend on the threads, each call writes only its own slot.
void parallel_for(std::size_t count, const std::function<void(std::size_t index)>& work);

/// The same over [0, count), cut into blocks of `block_size` whatever the number of threads.
void parallel_blocks(std::size_t count, std::size_t block_size,
                     const std::function<void(std::size_t begin, std::size_t end)>& work);

std::size_t thread_count();

/// Applies to the whole program. Zero lifts the limit.
void limit_threads(std::size_t count);

}  // namespace assay
