#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/base/json.h"
#include "core/base/schema.h"
#include "core/base/statistics.h"

/// Changes to stored data, chosen by a fuzzer's input.
namespace assay::test {

/// Spends the input on choices, and gives zeros once it is used up.
class Dice {
 public:
  explicit Dice(std::span<const std::uint8_t> input) : input_(input) {}

  std::size_t below(std::size_t count) {
    std::size_t thrown = 0;
    for (std::size_t reach = count - 1; reach > 0 && !input_.empty(); reach >>= 8) {
      thrown = thrown << 8 | input_.front();
      input_ = input_.subspan(1);
    }
    return thrown % count;
  }

  template <class Items>
  const Items::value_type& pick(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::span<const std::uint8_t> input_;
};

inline constexpr std::size_t most_changes = 3;

inline double awkward_number(Dice& dice) {
  constexpr std::array awkward = {0.0, 1.0, -1.0, 0.5, 2.0, 100.0, 1e-300, 1e300, -1e300, HUGE_VAL, blank};
  return dice.pick(awkward);
}

template <class Bytes>
void damage_bytes(Bytes& bytes, Dice& dice) {
  for (std::size_t left = 1 + dice.below(most_changes); left > 0 && !bytes.empty(); --left) {
    const std::size_t place = dice.below(bytes.size());
    bytes[place] = static_cast<Bytes::value_type>(dice.below(256));
  }
}

/// A node is reached by a choice at each level, so a lone index is hit as often as a long array is.
inline void damage_node(Json& node, Dice& dice) {
  const bool reshapes = dice.below(8) == 1;
  if (node.is_binary()) {
    std::vector<std::uint8_t>& bytes = node.get_binary();
    if (reshapes) return bytes.resize(4 * dice.below(bytes.size() / 4 + 3));
    damage_bytes(bytes, dice);
  } else if (node.is_structured() && !node.empty()) {
    const auto child = std::next(node.begin(), static_cast<std::ptrdiff_t>(dice.below(node.size())));
    if (!reshapes) return damage_node(*child, dice);
    if (node.is_array() && dice.below(2) == 1) return node.push_back(Json(*child));
    node.erase(child, node.is_array() ? node.end() : std::next(child));
  } else if (node.is_number_float()) {
    node = awkward_number(dice);
  } else if (node.is_number_integer()) {
    constexpr std::array<std::int64_t, 4> far = {-1, 1'000'000, INT32_MAX, INT64_MAX};
    node = reshapes ? dice.pick(far) : static_cast<std::int64_t>(dice.below(256));
  } else if (node.is_boolean()) {
    node = !node.get<bool>();
  } else {
    constexpr std::array texts = {"", "spend", "group", "bought", "Search", "linear", "ranking", "softmax", "category"};
    node = dice.pick(texts);
  }
}

inline Json damaged_tree(Json tree, Dice& dice) {
  for (std::size_t left = 1 + dice.below(most_changes); left > 0; --left) damage_node(tree, dice);
  return tree;
}

/// What the user could set this control to.
inline Value any_value_of(const Field& control, Dice& dice) {
  const std::string chosen = control.choices.empty() ? std::to_string(dice.below(256)) : dice.pick(control.choices).key;
  switch (control.kind) {
    case FieldKind::Flag:
      return dice.below(2) == 1;
    case FieldKind::Integer:
    case FieldKind::Number:
      return awkward_number(dice);
    case FieldKind::Choices:
      return Names{chosen};
    case FieldKind::Amounts:
      return Grid{{chosen, {awkward_number(dice)}}};
    default:
      return chosen;
  }
}

}  // namespace assay::test
