#pragma once

#include <algorithm>

#include "core/attribution/journeys/sequences.h"

namespace assay::attribution {

/// Up to five channels in one number, the latest in the lowest bits. Zero is the empty window.
using Window = std::uint64_t;
inline constexpr int window_bits = 12;
inline constexpr int highest_order = 5;

/// `window` moved on by one touch, keeping at most `length`, which is up to highest_order.
inline Window slide(Window window, Channel next, int length) {
  return (window << window_bits | (next + 1U)) & ((Window{1} << (window_bits * length)) - 1);
}

/// The last `length` touches of `path`, or all of a shorter one.
inline Window last_window(Path path, int length) {
  Window window = 0;
  for (const Channel channel : path.last(std::min(path.size(), static_cast<std::size_t>(length)))) {
    window = slide(window, channel, length);
  }
  return window;
}

/// One number for the step to `next` from the state numbered `from`.
inline std::uint64_t step_key(std::uint32_t from, Channel next) { return std::uint64_t{from} << window_bits | next; }

/// Calls `visit` with each channel in `window`.
template <class Visit>
void for_each_channel(Window window, Visit visit) {
  for (; window != 0; window >>= window_bits) visit(static_cast<Channel>((window & ((1U << window_bits) - 1)) - 1));
}

}  // namespace assay::attribution
