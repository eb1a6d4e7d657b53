#pragma once

#include <span>
#include <string>
#include <string_view>

/// Dates that a file holds as plain numbers.
namespace assay::reading {

/// Whether the numbers and the column's name together leave no doubt that they are dates.
bool are_plainly_dates(const std::string& name, std::span<const double> numbers);

/// Whether they may be a spreadsheet's dates: by the name, or because many lie where few measurements would.
bool may_be_day_numbers(const std::string& name, std::span<const double> numbers);

struct NumericDate {
  std::string_view description;
  double (*seconds)(double number);  ///< blank for a number that is not of this form
  bool is_in_utc = false;            ///< otherwise it is what some clock showed
};

/// The form that their size suggests.
const NumericDate& numeric_date_form(std::span<const double> numbers);

}  // namespace assay::reading
