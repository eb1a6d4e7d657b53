#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/fields.h"

namespace assay::attribution {

/// An index into the channel names, which are in order of size.
using Channel = std::uint16_t;
inline constexpr Channel no_channel = 0xFFFF;
inline constexpr std::size_t channel_limit = 2000;

using Path = std::span<const Channel>;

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
    items.insert(items.end(), path.begin(), path.end());
    close();
  }

  ASSAY_FIELDS(items, ends)
};

/// Numbers 64-bit keys from 0, in order of first appearance.
class KeyIndex {
 public:
  std::uint32_t id_of(std::uint64_t key) {
    for (std::size_t at = home_of(key);; at = (at + 1) & (slots_.size() - 1)) {
      if (slots_[at].id == vacant) return insert(at, key);
      if (slots_[at].key == key) return slots_[at].id;
    }
  }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&slots_[home_of(key)]); }
  std::size_t size() const { return size_; }

  /// By id.
  std::vector<std::uint64_t> keys() const;

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};
  struct Slot {
    std::uint64_t key = 0;
    std::uint32_t id = vacant;
  };

  std::size_t home_of(std::uint64_t key) const { return ((key ^ (key >> 32)) * 0x9e3779b97f4a7c15) >> (64 - bits_); }
  std::uint32_t insert(std::size_t at, std::uint64_t key);

  int bits_ = 12;
  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << bits_);
  std::uint32_t size_ = 0;
};

/// Keeps one copy of each distinct sequence.
class SequencePool {
 public:
  /// For each of `sequences`, its place among the distinct ones.
  std::vector<std::uint32_t> add(const Sequences& sequences);
  Sequences distinct() && { return std::move(distinct_); }

 private:
  std::uint32_t place_of(Path path, std::uint64_t hash);

  KeyIndex index_;
  Sequences distinct_;
};

/// Up to five channels in one number, the latest in the lowest bits. Zero is the empty window.
using Window = std::uint64_t;
inline constexpr int window_bits = 12;
inline constexpr int highest_order = 5;

/// `window` moved on by one touch, keeping at most `length`.
inline Window slide(Window window, Channel next, int length) {
  return (window << window_bits | (next + 1U)) & ((Window{1} << (window_bits * length)) - 1);
}

/// The last `length` touches of `path`, or all of a shorter one.
Window last_window(Path path, int length);

/// Calls `visit` with each channel in `window`.
template <class Visit>
void for_each_channel(Window window, Visit visit) {
  for (; window != 0; window >>= window_bits) visit(static_cast<Channel>((window & ((1U << window_bits) - 1)) - 1));
}

}  // namespace assay::attribution
