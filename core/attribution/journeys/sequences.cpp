#include "core/attribution/journeys/sequences.h"

#include <algorithm>

namespace assay::attribution {
namespace {

std::uint64_t hash_of(Path path) {
  std::uint64_t hash = 0;
  for (const Channel channel : path) hash = (hash + channel + 1) * 0xbf58476d1ce4e5b9;
  return hash;
}

}  // namespace

bool has_one_channel(Path path) { return std::ranges::adjacent_find(path, std::not_equal_to()) == path.end(); }

void Sequences::add_as_set(Path path) {
  const auto added = items.insert(items.end(), path.begin(), path.end());
  std::sort(added, items.end());
  items.erase(std::unique(added, items.end()), items.end());
  close();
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

}  // namespace assay::attribution
