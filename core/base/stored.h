#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/stored_checks.h"

/// Plain data to and from the tree that a project file stores as MessagePack (docs/reference/project-files.md).
///
/// A struct, enum or variant is stored as its overload of `stored_schema(Type<T>)` declares. Each layer keeps those in
/// its stored_schema.h, and nothing else about a type reaches the file.
namespace assay::stored {

static_assert(std::endian::native == std::endian::little, "arrays of numbers are stored as little-endian bytes");

template <class T>
struct Type {};

template <class Owner, class T>
struct Member {
  constexpr Member(const char* stored_name, T Owner::* member) : name(stored_name), pointer(member) {}

  const char* name;
  T Owner::* pointer;
};

/// The `name` of a record, enumeration or variant appears only in the format's description.
template <class... Members>
struct Record {
  constexpr explicit Record(const char* type_name, Members... all) : name(type_name), members(all...) {}

  const char* name;
  std::tuple<Members...> members;
};

template <class Enum>
struct Enumerator {
  std::string_view name;
  Enum value;
};

template <class Enum, std::size_t Count>
struct Enumeration {
  const char* name;
  std::array<Enumerator<Enum>, Count> enumerators;
};

template <class Enum, std::size_t Count>
constexpr Enumeration<Enum, Count> enumeration(const char* name, const Enumerator<Enum> (&enumerators)[Count]) {
  return {name, std::to_array(enumerators)};
}

template <class T>
struct Alternative {
  const char* name;
};

template <class... Types>
struct Variant {
  constexpr explicit Variant(const char* type_name, Alternative<Types>... all)
      : name(type_name), alternatives(all...) {}

  const char* name;
  std::tuple<Alternative<Types>...> alternatives;
};

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
concept NumberArray = is_a<T, std::vector> && std::is_arithmetic_v<typename T::value_type>;
template <class T>
concept FixedArray = requires(T array) { array.fill(array[0]); };
template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

namespace detail {

struct AnyMember {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

template <class T, std::size_t... Index>
constexpr bool has_at_least(std::index_sequence<Index...> /*members*/) {
  return requires { T{(void(Index), AnyMember())...}; };
}

/// The compiler prints a value without a name as a cast.
template <auto Value>
constexpr bool is_enumerator() {
  return std::string_view(__PRETTY_FUNCTION__).find("= (") == std::string_view::npos;
}

/// What a schema left out would be lost on saving.
template <class T>
constexpr auto complete_schema() {
  constexpr auto declared = stored_schema(Type<T>());
  if constexpr (std::is_enum_v<T>) {
    static_assert(!is_enumerator<static_cast<T>(declared.enumerators.size())>(), "an enumerator has no stored name");
  } else if constexpr (!is_a<T, std::variant>) {
    constexpr std::size_t count = std::tuple_size_v<decltype(declared.members)>;
    static_assert(
        has_at_least<T>(std::make_index_sequence<count>()) && !has_at_least<T>(std::make_index_sequence<count + 1>()),
        "a member has no stored name");
  }
  return declared;
}

/// Refuses a member that is not among `names`.
void require_record(const Json& json, std::initializer_list<std::string_view> names);

}  // namespace detail

template <class T>
inline constexpr auto schema_of = detail::complete_schema<T>();

/// Such as "float32" or "uint8".
template <class Number>
std::string element_type() {
  const char* sort = std::is_floating_point_v<Number> ? "float" : std::is_signed_v<Number> ? "int" : "uint";
  return sort + std::to_string(8 * sizeof(Number));
}

/// A value under the name of its type, as arrays of numbers and variants are stored.
Json tagged(const std::string& tag, Json value);
const std::string& tag_of(const Json& json);

template <class T>
Json encode(const T& value) {
  if constexpr (Scalar<T>) {
    return value;
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    return {};
  } else if constexpr (std::is_enum_v<T>) {
    return item_with(schema_of<T>.enumerators, value, &Enumerator<T>::value).name;
  } else if constexpr (NumberArray<T>) {
    using Number = T::value_type;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(value.data());
    return tagged(element_type<Number>(), Json::binary({bytes, bytes + value.size() * sizeof(Number)}));
  } else if constexpr (is_a<T, std::vector> || FixedArray<T>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(stored::encode(item));
    return list;
  } else if constexpr (is_a<T, std::map>) {
    Json object = Json::object();
    for (const auto& [key, item] : value) object[key] = stored::encode(item);
    return object;
  } else if constexpr (is_a<T, std::optional>) {
    return value ? stored::encode(*value) : Json();
  } else if constexpr (is_a<T, std::variant>) {
    const auto write = []<class Held>(const Held& held) {
      return tagged(std::get<Alternative<Held>>(schema_of<T>.alternatives).name, stored::encode(held));
    };
    return std::visit(write, value);
  } else {
    Json object = Json::object();
    std::apply([&](const auto&... member) { ((object[member.name] = stored::encode(value.*member.pointer)), ...); },
               schema_of<T>.members);
    return object;
  }
}

/// Throws NewerFormat for a name that the schema lacks. A member that the tree lacks keeps its default.
template <class T>
void decode(const Json& json, T& value) {
  if constexpr (Scalar<T>) {
    require(std::is_floating_point_v<T> || !json.is_number_float(), "whole number");
    json.get_to(value);
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    require(json.is_null(), "empty value");
  } else if constexpr (std::is_enum_v<T>) {
    require(json.is_string(), "enumerator");
    const std::string_view name = json.get_ref<const std::string&>();
    const auto found = std::ranges::find(schema_of<T>.enumerators, name, &Enumerator<T>::name);
    if (found == schema_of<T>.enumerators.end()) refuse_unknown("choice", name);
    value = found->value;
  } else if constexpr (NumberArray<T>) {
    using Number = T::value_type;
    if (tag_of(json) != element_type<Number>()) refuse_unknown("type for that array", tag_of(json));
    const auto& bytes = json.front().get_binary();
    require(bytes.size() % sizeof(Number) == 0, "array of numbers");
    value.resize(bytes.size() / sizeof(Number));
    if (!bytes.empty()) std::memcpy(value.data(), bytes.data(), bytes.size());
  } else if constexpr (is_a<T, std::vector> || FixedArray<T>) {
    require(json.is_array(), "list");
    if constexpr (!FixedArray<T>) value = T(json.size());
    require(json.size() == value.size(), "length of a list");
    for (std::size_t i = 0; i < value.size(); ++i) stored::decode(json[i], value[i]);
  } else if constexpr (is_a<T, std::map>) {
    require(json.is_object(), "map");
    value.clear();
    for (const auto& entry : json.items()) stored::decode(entry.value(), value[entry.key()]);
  } else if constexpr (is_a<T, std::optional>) {
    value.reset();
    if (!json.is_null()) stored::decode(json, value.emplace());
  } else if constexpr (is_a<T, std::variant>) {
    const auto read = [&]<class Held>(Alternative<Held> alternative) {
      if (tag_of(json) != alternative.name) return false;
      stored::decode(json.front(), value.template emplace<Held>());
      return true;
    };
    if (!std::apply([&](auto... each) { return (read(each) || ...); }, schema_of<T>.alternatives)) {
      refuse_unknown("kind of value", tag_of(json));
    }
  } else {
    const auto read = [&](const auto& member) {
      if (const auto found = json.find(member.name); found != json.end()) stored::decode(*found, value.*member.pointer);
    };
    const auto read_all = [&](const auto&... member) {
      detail::require_record(json, {member.name...});
      (read(member), ...);
    };
    std::apply(read_all, schema_of<T>.members);
  }
}

template <class T>
T decode(const Json& json) {
  T value{};
  stored::decode(json, value);
  return value;
}

}  // namespace assay::stored
