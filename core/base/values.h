#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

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

/// The value under `key`, or an empty one if there is none of that type.
template <class T>
T value_of(const Values& values, const std::string& key) {
  const auto found = values.find(key);
  const T* value = found == values.end() ? nullptr : std::get_if<T>(&found->second);
  return value ? *value : T{};
}

}  // namespace assay
