#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <iterator>
#include <vector>

namespace assay::reading {

/// Reserves, and asks for huge pages: faulting in a large column 4 KB at a time costs more than parsing it.
template <class Item>
void reserve_large(std::vector<Item>& items, std::size_t capacity) {
  if (capacity <= items.capacity()) return;
  std::vector<Item> larger;
  larger.reserve(capacity);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(larger.data()) % huge_page;
  if (const std::size_t bytes = capacity * sizeof(Item); bytes >= lead + huge_page) {
    madvise(reinterpret_cast<char*>(larger.data()) + lead, (bytes - lead) / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
  larger.insert(larger.end(), std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
  items = std::move(larger);
}

}  // namespace assay::reading
