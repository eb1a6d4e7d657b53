#include "core/attribution/journeys/sequences.h"

#include <algorithm>
#include <utility>

namespace assay::attribution {
namespace {

std::uint64_t hash_of(Path path) {
  std::uint64_t hash = 0;
  for (const Channel channel : path) hash = (hash + channel + 1) * 0xbf58476d1ce4e5b9;
  return hash;
}

}  // namespace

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

std::uint32_t SequencePool::place_of(Path path, std::uint64_t hash) {
  for (;; ++hash) {  // two sequences with one hash take neighbouring keys
    const std::uint32_t place = index_.id_of(hash);
    if (place == distinct_.size()) distinct_.add(path);
    if (std::ranges::equal(distinct_[place], path)) return place;
  }
}

std::vector<std::uint32_t> SequencePool::add(const Sequences& sequences) {
  constexpr std::size_t look_ahead = 12;
  std::vector<std::uint64_t> hashes(sequences.size());
  for (std::size_t i = 0; i < hashes.size(); ++i) hashes[i] = hash_of(sequences[i]);
  std::vector<std::uint32_t> places(hashes.size());
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    if (i + look_ahead < hashes.size()) index_.prefetch(hashes[i + look_ahead]);
    places[i] = place_of(sequences[i], hashes[i]);
  }
  return places;
}

Window last_window(Path path, int length) {
  Window window = 0;
  for (const Channel channel : path.last(std::min(path.size(), static_cast<std::size_t>(length)))) {
    window = slide(window, channel, length);
  }
  return window;
}

}  // namespace assay::attribution
