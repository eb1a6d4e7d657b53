#pragma once

#include <algorithm>
#include <functional>
#include <ranges>
#include <vector>

/// Two conveniences that the standard library gains only in C++23.
namespace assay {

template <std::ranges::input_range Items, class Wanted, class Projection = std::identity>
constexpr bool contains(const Items& items, const Wanted& wanted, Projection projection = {}) {
  return std::ranges::find(items, wanted, projection) != std::ranges::end(items);
}

template <class Item, std::ranges::common_range More = std::vector<Item>>
void append(std::vector<Item>& items, const More& more) {
  items.insert(items.end(), std::ranges::begin(more), std::ranges::end(more));
}

}  // namespace assay
