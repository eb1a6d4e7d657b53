#pragma once

#include <algorithm>
#include <functional>
#include <ranges>
#include <stdexcept>
#include <vector>

/// Conveniences that the standard library lacks in C++20.
namespace assay {

template <std::ranges::input_range Items, class Wanted, class Projection = std::identity>
constexpr bool contains(const Items& items, const Wanted& wanted, Projection projection = {}) {
  return std::ranges::find(items, wanted, projection) != std::ranges::end(items);
}

/// The entry for `key` in a table that should have one for every key.
template <std::ranges::input_range Items, class Key, class Projection>
constexpr const auto& item_with(const Items& items, const Key& key, Projection projection) {
  const auto found = std::ranges::find(items, key, projection);
  if (found == std::ranges::end(items)) throw std::logic_error("a table lacks an entry");
  return *found;
}

template <class Item, std::ranges::common_range More = std::vector<Item>>
void append(std::vector<Item>& items, const More& more) {
  items.insert(items.end(), std::ranges::begin(more), std::ranges::end(more));
}

}  // namespace assay
