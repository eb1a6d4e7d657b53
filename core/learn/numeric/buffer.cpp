#include "core/learn/numeric/buffer.h"

#include <new>

#include "core/base/system.h"

namespace assay::learn {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = 2 << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes < huge_page ? cache_line : huge_page};
}

}  // namespace

void* allocate_buffer(std::size_t bytes) {
  void* memory = operator new(bytes, alignment_for(bytes));
  if (bytes >= huge_page) os::advise_huge_pages(memory, bytes);
  return memory;
}

void free_buffer(void* memory, std::size_t bytes) { operator delete(memory, alignment_for(bytes)); }

}  // namespace assay::learn
