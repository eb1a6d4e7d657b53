#pragma once

#include <array>
#include <string_view>

#include "core/explore/tabulate/classes.h"

namespace assay::explore {

inline constexpr std::array<std::string_view, 12> month_names{"January",   "February", "March",    "April",
                                                              "May",       "June",     "July",     "August",
                                                              "September", "October",  "November", "December"};
inline constexpr std::array<std::string_view, 7> weekday_names{"Monday", "Tuesday",  "Wednesday", "Thursday",
                                                               "Friday", "Saturday", "Sunday"};

/// Every period from the first to the last, by each cell's own clock. Weeks start on Monday. Refuses a grain that
/// gives too many, and blames the setting "grain".
Classes period_classes(const Column& times, const ClassChoices& choices);

}  // namespace assay::explore
