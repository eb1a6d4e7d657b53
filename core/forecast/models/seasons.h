#pragma once

#include <complex>
#include <span>
#include <vector>

#include "core/forecast/input/calendar.h"

namespace assay::forecast {

/// A way in which the periods of a calendar come round again, such as the days of the week.
struct Cycle {
  bool is_by_date = false;  ///< the year, for periods that do not divide it
  double periods = 0;       ///< in one lap
  std::size_t slots = 0;
  std::size_t harmonics = 0;
  std::vector<std::uint16_t> slot_of;            ///< for each period
  std::vector<std::int8_t> lap_sign;             ///< for each period: 1 and -1 in alternate laps
  std::vector<std::complex<double>> half_turns;  ///< exp(iπ j / slots), for j below twice the slots

  /// A season can be told from noise only where some slots have come twice.
  bool fits_in(std::size_t length) const { return static_cast<double>(length) >= 4 * periods / 3; }
};

std::vector<Cycle> cycles_of(const Calendar& calendar);

struct Profile {
  std::vector<double> effects;  ///< for each slot, averaging zero
  double parameters = 0;        ///< how many were in effect fitted
  bool is_clear = false;        ///< the series itself shows it, beyond chance
};

/// The pattern in `residuals`, which start at period `first`. It begins from `prior`, if that is not empty, and each
/// harmonic is shrunk by the power at the frequencies between harmonics, where a season has none.
Profile fit_profile(const Cycle& cycle, std::span<const double> residuals, std::size_t first,
                    std::span<const double> prior);

/// For numbered periods: the lag at which changes most clearly repeat, or 1.
std::size_t find_season(std::span<const double> values);

}  // namespace assay::forecast
