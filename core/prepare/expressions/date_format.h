#pragma once

#include <ctime>
#include <string>
#include <string_view>

#include "core/prepare/moment.h"

namespace assay::expressions {

/// The Julian day on which 1970 began.
inline constexpr double julian_day_of_1970 = 2'440'587.5;

/// The year, month, day, weekday and time of day on the moment's own clock.
std::tm calendar_fields(const Moment& moment);

/// As strftime would, with SQLite's %f, %J and %s, and with English names whatever the locale. Refuses an unknown code.
std::string formatted(const Moment& moment, std::string_view format);

}  // namespace assay::expressions
