#include "core/base/key_index.h"

#include <utility>

namespace assay {

std::uint32_t KeyIndex::insert(std::size_t at, std::uint64_t key) {
  slots_[at] = {key, size_++};
  if (size_ > slots_.size() / 8 * 5) {
    ++bits_;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.id == vacant) continue;
      std::size_t place = home_of(slot.key);
      while (slots_[place].id != vacant) place = (place + 1) & (slots_.size() - 1);
      slots_[place] = slot;
    }
  }
  return size_ - 1;
}

std::vector<std::uint64_t> KeyIndex::keys() const {
  std::vector<std::uint64_t> by_id(size_);
  for (const Slot& slot : slots_) {
    if (slot.id != vacant) by_id[slot.id] = slot.key;
  }
  return by_id;
}

}  // namespace assay
