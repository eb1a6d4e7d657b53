#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/table/column.h"

/// The values of a column, seen as classes.
namespace assay::evaluate {

inline constexpr std::size_t most_classes = 100;

/// The distinct numbers of a column, or `most` + 1 of them if there are more.
std::set<double> first_distinct(const Column& column, std::size_t most);

/// A category's levels, or the distinct numbers as far as first_distinct() counts them.
std::size_t count_values(const Column& column, std::size_t most);

/// A category's levels with their spellings merged, each named by its commonest.
struct Classes {
  Names names;
  std::vector<std::size_t> counts;
  std::vector<std::size_t> of_level;
};

Classes classes_of(const Column& category);

/// The one that means yes, or else the rarest of those that do not mean no.
std::size_t likely_positive(const Classes& classes);

/// In any of its spellings. Refuses a name that is none of them.
std::size_t class_named(const Column& category, const Classes& classes, const std::string& name);

}  // namespace assay::evaluate
