#pragma once

#include <cstddef>
#include <vector>

namespace assay::learn {

void* allocate_buffer(std::size_t bytes);
void free_buffer(void* memory, std::size_t bytes);

template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class Other>
  explicit BufferAllocator(const BufferAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_buffer(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { free_buffer(memory, count * sizeof(T)); }
  bool operator==(const BufferAllocator&) const = default;
};

/// A vector for hot loops. It starts on a cache line, and a large one lies in huge pages, where scattered reads spend
/// far less time finding their addresses.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

}  // namespace assay::learn
