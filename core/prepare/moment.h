#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/table/column.h"

namespace assay {

/// A date or time, as one clock showed it.
struct Moment {
  double clock = 0;                 ///< seconds since 1970 on that clock
  std::optional<UtcOffset> offset;  ///< nothing where no zone is named, which counts as UTC

  double instant() const { return clock - 60.0 * offset.value_or(0); }
};

Moment moment_at(const Column& times, std::size_t row);

/// 2024-03-01T09:30:00.250-08:00, or any start of it from the month on, with a space or a T before the time.
std::optional<Moment> iso_moment(std::string_view text);

/// Any form that the reader takes. Nothing for a date that could be read two ways, such as 03/04/2024.
std::optional<Moment> typed_moment(std::string_view text);

/// "-08:00", or nothing without an offset.
std::string offset_text(const Moment& moment);

/// What iso_moment() reads back. Midnight without an offset is the date alone.
std::string moment_text(const Moment& moment);

/// Whether every cell is a date with neither time nor zone. Such a date is the same day on every clock.
bool holds_plain_dates(const Column& times);

/// What the cells' clocks showed, as times without a zone.
Column clock_times(const Column& times);

/// Readies two columns for matching or subtracting: by the instant, but by the clock if either holds plain dates.
void align_clocks(Column& one, Column& other);

/// The offset of the cell nearest in time, which heeds summer time as far as the column shows it.
UtcOffset offset_nearest(const Column& times, double instant);

}  // namespace assay
