#pragma once

#include <algorithm>
#include <any>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/base/values.h"

namespace assay {

enum class FieldKind {
  Flag,     ///< bool
  Integer,  ///< int, or optional<int> where `unset` says what its absence means
  Number,   ///< double, or optional<double>
  Text,     ///< string
  Choice,   ///< one of `choices`: an enum, or a string
  Choices,  ///< several of `choices`: a vector of that enum, or Names
  Column,   ///< the name of a column
  Columns,  ///< Names of columns
  Level,    ///< a value of the column named by the setting `level_of`
  Levels,   ///< Names of such values
  Amounts,  ///< Grid, with a row for each of `choices` and a column for each of `headings`
};

enum class ColumnsOffered { Any, Numbers, NumbersAndDates, Dates, Categories };

struct Choice {
  std::string key;
  std::string label;
  std::any enumerator;  ///< what it stands for, where the setting is an enum
};

template <class Enum>
Enum enumerator_of(const Choice& choice) {
  return std::any_cast<Enum>(choice.enumerator);
}

template <class Enum>
std::vector<Enum> enumerators_of(const std::vector<Choice>& choices) {
  std::vector<Enum> enumerators;
  for (const Choice& choice : choices) enumerators.push_back(enumerator_of<Enum>(choice));
  return enumerators;
}

template <class Enum>
const Choice& choice_for(const std::vector<Choice>& choices, Enum enumerator) {
  return item_with(choices, enumerator, enumerator_of<Enum>);
}

/// Choices that are their own labels, such as the names of columns.
std::vector<Choice> choices_of(const Names& names);
Names keys_of(const std::vector<Choice>& choices);

/// Holds when the setting `key` has one of the `values`.
struct Condition {
  std::string key;
  Names values;
};

/// The one description of a setting, from which its form, flag, help and line in a report are made.
struct Field {
  std::string key;  ///< also the flag: "max-features" is --max-features
  std::string label;
  std::string help;  ///< a plain sentence or two
  FieldKind kind = FieldKind::Text;
  std::vector<Choice> choices;
  Names headings;
  double min = 0;
  double max = std::numeric_limits<int>::max();
  std::string unset;  ///< what an empty value means, such as "automatic" or "none"
  std::string level_of;
  std::optional<Condition> shown_when;
  bool required = false;
  bool advanced = false;
  std::string group;  ///< a heading in the form, over the advanced fields that follow one another under it
  ColumnsOffered offers = ColumnsOffered::Any;  ///< by the picker of a Column or Columns
  Value initial;                                ///< filled in by Schema from the struct's default
};

Names keys_of(const std::vector<Field>& fields);

/// Refuses a value of the wrong type, out of range, or not among the choices.
void check_value(const Field& field, const Value& value);

/// The value of `field` in `values`, or its default.
const Value& current_value(const Field& field, const Values& values);

/// A value for each of `fields`, so that a later change of default cannot alter what was done.
Values settings_in_force(const std::vector<Field>& fields, const Values& given);

bool is_empty(const Value& value);
bool is_shown(const Field& field, const std::vector<Field>& fields, const Values& values);

/// The value in words, as a report's method section gives it.
std::string describe_value(const Field& field, const Value& value);

/// Ties each member of the aggregate `Settings` to its Field.
template <class Settings>
class Schema {
 public:
  template <class Member, class Owner>
  Schema& add(Member Owner::* member, Field field) {
    field.initial = to_value(Settings().*member, field);
    fields_.push_back(std::move(field));
    bindings_.push_back({[member](const Settings& from, const Field& own) { return to_value(from.*member, own); },
                         [member](Settings& to, const Value& value, const Field& own) {
                           to.*member = from_value<Member>(value, own);
                         }});
    return *this;
  }

  const std::vector<Field>& fields() const { return fields_; }

  /// Refuses invalid values, and passes over keys that are not its own.
  Settings read(const Values& values) const {
    Settings settings;
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      const Value& value = current_value(fields_[i], values);
      check_value(fields_[i], value);
      bindings_[i].set(settings, value, fields_[i]);
    }
    return settings;
  }

  Values write(const Settings& settings) const {
    Values values;
    for (std::size_t i = 0; i < fields_.size(); ++i) values[fields_[i].key] = bindings_[i].get(settings, fields_[i]);
    return values;
  }

 private:
  struct Binding {
    std::function<Value(const Settings&, const Field&)> get;
    std::function<void(Settings&, const Value&, const Field&)> set;
  };

  template <class T>
  static constexpr bool is_enum_list = requires { requires std::is_enum_v<typename T::value_type>; };

  template <class T>
  static Value to_value(const T& member, const Field& field) {
    if constexpr (std::is_enum_v<T>) {
      return choice_for(field.choices, member).key;
    } else if constexpr (requires { member.has_value(); }) {
      return member ? to_value(*member, field) : Value();
    } else if constexpr (is_enum_list<T>) {
      Names keys;
      for (const auto item : member) keys.push_back(std::get<std::string>(to_value(item, field)));
      return keys;
    } else if constexpr (std::is_same_v<T, int>) {
      return static_cast<double>(member);
    } else {
      return member;
    }
  }

  template <class T>
  static T from_value(const Value& value, const Field& field) {
    if (std::holds_alternative<std::monostate>(value)) return T{};
    if constexpr (std::is_enum_v<T>) {
      const auto chosen = std::ranges::find(field.choices, std::get<std::string>(value), &Choice::key);
      return chosen == field.choices.end() ? T{} : enumerator_of<T>(*chosen);
    } else if constexpr (requires(T member) { member.has_value(); }) {
      return is_empty(value) ? T{} : from_value<typename T::value_type>(value, field);
    } else if constexpr (is_enum_list<T>) {
      T items;
      for (const auto& key : std::get<Names>(value)) items.push_back(from_value<typename T::value_type>(key, field));
      return items;
    } else if constexpr (std::is_same_v<T, int>) {
      return static_cast<int>(std::get<double>(value));
    } else {
      return std::get<T>(value);
    }
  }

  std::vector<Field> fields_;
  std::vector<Binding> bindings_;
};

}  // namespace assay
