#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/table/column.h"

/// Sorting a column's rows into the few classes that a plot can show.
namespace assay::explore {

inline constexpr std::string_view blank_class_name = "(blank)";

struct Classes {
  Names names;
  std::vector<std::uint8_t> of_row;
  std::vector<double> sizes;
  std::vector<double> centres;  ///< for ranges of numbers, the mean of each; blank for the class of blanks

  std::size_t count() const { return names.size(); }
};

/// A category, or a number with so few values that it reads better as one.
bool is_discrete(const Column& column);

/// The commonest values with the rest as one, or ranges of about equal counts. Blanks are a further, last class.
Classes classes_of(const Column& column, std::size_t most);

/// Every row in one class.
Classes one_class(std::string name, std::size_t rows);

}  // namespace assay::explore
