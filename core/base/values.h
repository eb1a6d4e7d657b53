#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "core/base/lists.h"

namespace assay {

using Names = std::vector<std::string>;

/// Numbers by row name, such as the spend of each channel. Zero is an empty cell.
using Grid = std::map<std::string, std::vector<double>>;

/// One setting, in the form that the window, the command line and the project file share.
using Value = std::variant<std::monostate, bool, double, std::string, Names, Grid>;

/// Settings by key. An absent key stands for its default.
using Values = std::map<std::string, Value>;

/// `values`, with `changes` laid over them.
inline Values changed(Values values, const Values& changes) {
  for (const auto& [key, value] : changes) values[key] = value;
  return values;
}

/// What `value` holds, or an empty one if that is of another type.
template <class T>
T value_of(const Value& value) {
  const T* held = std::get_if<T>(&value);
  return held ? *held : T{};
}

/// The same for the value under `key`, which may be absent.
template <class T>
T value_of(const Values& values, const std::string& key) {
  const auto found = values.find(key);
  return found == values.end() ? T{} : value_of<T>(found->second);
}

}  // namespace assay
