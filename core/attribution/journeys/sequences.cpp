#include "core/attribution/journeys/sequences.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace assay::attribution {
namespace {

constexpr std::uint64_t hashed = std::uint64_t{1} << 63;

/// Most paths are short enough to be spelt out in a key, a byte to a channel. The others' keys are marked as `hashed`.
std::uint64_t key_of(Path path) {
  std::uint64_t spelt = 0;
  std::uint64_t hash = 0;
  bool fits = path.size() < sizeof spelt;
  for (const Channel channel : path) {
    spelt = spelt << 8 | (channel + 1U);
    fits &= channel < 255;
    hash = (hash + channel + 1) * 0xbf58476d1ce4e5b9;
  }
  return fits ? spelt : hash | hashed;
}

}  // namespace

bool has_one_channel(Path path) { return std::ranges::adjacent_find(path, std::not_equal_to()) == path.end(); }

void Sequences::add_as_set(Path path) {
  const auto added = items.insert(items.end(), path.begin(), path.end());
  std::sort(added, items.end());
  items.erase(std::unique(added, items.end()), items.end());
  close();
}

std::uint32_t SequencePool::place_of(Path path, std::uint64_t key) {
  for (;; key = (key + 1) | hashed) {  // two sequences with one hash take neighbouring keys
    const std::uint32_t place = index_.id_of(key);
    if (place == distinct_.size()) distinct_.add(path);
    if (key < hashed || std::ranges::equal(distinct_[place], path)) return place;
  }
}

std::vector<std::uint32_t> SequencePool::add(const Sequences& sequences) {
  constexpr std::size_t look_ahead = 24;
  std::vector<std::uint64_t> keys(sequences.size());
  parallel_blocks(keys.size(), paths_between_checks, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) keys[i] = key_of(sequences[i]);
  });
  std::vector<std::uint32_t> places(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i + look_ahead < keys.size()) index_.prefetch(keys[i + look_ahead]);
    places[i] = place_of(sequences[i], keys[i]);
  }
  return places;
}

}  // namespace assay::attribution
