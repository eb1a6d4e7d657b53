#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/json.h"
#include "core/base/refusal.h"

/// Plain data to and from the tree that a project file stores as MessagePack.
///
/// A struct with ASSAY_FIELDS is an object, and a member that the file lacks keeps its default, so members can be
/// added without a migration. Enums and variants are stored by position: add to their end only.
namespace assay::stored {

static_assert(std::endian::native == std::endian::little, "arrays of numbers are stored as little-endian bytes");

template <class T>
Json encode(const T& value);
template <class T>
void decode(const Json& json, T& value);

/// The name at `position` in a list such as "a, b, c".
std::string field_name(std::string_view names, std::size_t position);

/// Refuses a stored value that breaks an invariant, such as an index past the end of its array.
void require(bool holds, std::string_view what);

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept Record = requires { T::field_names(); };
template <class T>
concept NumberArray = is_a<T, std::vector> && std::is_arithmetic_v<typename T::value_type>;
template <class T>
concept FixedArray = requires(T array) { array.fill(array[0]); };

template <class T>
Json encode(const T& value) {
  if constexpr (Record<T>) {
    Json object = Json::object();
    std::size_t position = 0;
    std::apply([&](const auto&... field) { ((object[field_name(T::field_names(), position++)] = encode(field)), ...); },
               value.fields());
    return object;
  } else if constexpr (NumberArray<T>) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(value.data());
    return Json::binary({bytes, bytes + value.size() * sizeof(typename T::value_type)});
  } else if constexpr (is_a<T, std::vector> || FixedArray<T>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(encode(item));
    return list;
  } else if constexpr (is_a<T, std::map>) {
    Json object = Json::object();
    for (const auto& [key, item] : value) object[key] = encode(item);
    return object;
  } else if constexpr (is_a<T, std::optional>) {
    return value ? encode(*value) : Json();
  } else if constexpr (is_a<T, std::variant>) {
    return Json::array({value.index(), std::visit([](const auto& held) { return encode(held); }, value)});
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    return {};
  } else {
    return value;
  }
}

template <class T, std::size_t... Index>
void decode_variant(const Json& json, T& value, std::index_sequence<Index...> /*alternatives*/) {
  const auto held = json.at(0).get<std::size_t>();
  require(held < sizeof...(Index), "kind of value");
  ((held == Index ? decode(json.at(1), value.template emplace<Index>()) : void()), ...);
}

template <class T>
void decode(const Json& json, T& value) {
  if constexpr (Record<T>) {
    require(json.is_object(), "record");
    std::size_t position = 0;
    const auto read = [&](auto& field) {
      if (const auto found = json.find(field_name(T::field_names(), position++)); found != json.end()) {
        decode(*found, field);
      }
    };
    std::apply([&](auto&... field) { (read(field), ...); }, value.fields());
  } else if constexpr (NumberArray<T>) {
    const auto& bytes = json.get_binary();
    require(bytes.size() % sizeof(typename T::value_type) == 0, "array of numbers");
    value.resize(bytes.size() / sizeof(typename T::value_type));
    if (!bytes.empty()) std::memcpy(value.data(), bytes.data(), bytes.size());
  } else if constexpr (is_a<T, std::vector> || FixedArray<T>) {
    require(json.is_array(), "list");
    if constexpr (!FixedArray<T>) value = T(json.size());
    require(json.size() == value.size(), "length of a list");
    for (std::size_t i = 0; i < value.size(); ++i) decode(json[i], value[i]);
  } else if constexpr (is_a<T, std::map>) {
    require(json.is_object(), "map");
    value.clear();
    for (const auto& entry : json.items()) decode(entry.value(), value[entry.key()]);
  } else if constexpr (is_a<T, std::optional>) {
    value.reset();
    if (!json.is_null()) decode(json, value.emplace());
  } else if constexpr (is_a<T, std::variant>) {
    decode_variant(json, value, std::make_index_sequence<std::variant_size_v<T>>());
  } else if constexpr (!std::is_same_v<T, std::monostate>) {
    require(std::is_floating_point_v<T> || !json.is_number_float(), "whole number");
    json.get_to(value);
  }
}

template <class T>
T decode(const Json& json) {
  T value{};
  decode(json, value);
  return value;
}

}  // namespace assay::stored
