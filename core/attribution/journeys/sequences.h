#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/key_index.h"
#include "core/base/lists.h"

namespace assay::attribution {

/// An index into the channel names, which are in order of size.
using Channel = std::uint16_t;
inline constexpr Channel no_channel = 0xFFFF;
inline constexpr std::size_t channel_limit = 2000;

using Path = std::span<const Channel>;

/// How often a loop over paths looks for a request to stop.
inline constexpr std::size_t paths_between_checks = 16'384;

bool has_one_channel(Path path);

/// Many short lists of channels, end to end.
struct Sequences {
  std::vector<Channel> items;
  std::vector<std::uint32_t> ends;

  std::size_t size() const { return ends.size(); }
  std::size_t begin_of(std::size_t i) const { return i == 0 ? 0 : ends[i - 1]; }
  Path operator[](std::size_t i) const { return {items.data() + begin_of(i), items.data() + ends[i]}; }

  /// Ends the sequence made of the items appended since the last one.
  void close() { ends.push_back(static_cast<std::uint32_t>(items.size())); }
  void add(Path path) {
    append(items, path);
    close();
  }
  /// Its distinct channels, in ascending order.
  void add_as_set(Path path);
};

/// Keeps one copy of each distinct sequence.
class SequencePool {
 public:
  /// For each of `sequences`, its place among the distinct ones.
  std::vector<std::uint32_t> add(const Sequences& sequences);
  Sequences distinct() && { return std::move(distinct_); }

 private:
  std::uint32_t place_of(Path path, std::uint64_t key);

  KeyIndex index_;
  Sequences distinct_;
};

}  // namespace assay::attribution
